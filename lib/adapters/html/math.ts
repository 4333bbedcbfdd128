/** Formulas, as MathML and as KaTeX, MathJax, MediaWiki, Sphinx and pandoc leave them in a page. */
import { mathmlToTex } from '../shared/mathml.js';
import { textOf, type XmlElement } from '../shared/xml.js';
import { anyWord, find, hasClass } from './dom.js';

export interface Formula {
  tex: string;
  display: boolean;
}

const MATH_LIKE = /math|katex/i;
/** Holds MathML beside a second rendering of it. */
const RENDERED = anyWord('katex|mwe-math-element|MathJax');
const SOURCE = anyWord('math|math-container|arithmatex');
/** Its text is LaTeX without delimiters, for a script to render. */
const BARE = /^math (?:inline|display)$/;
const DELIMITED = /^(?:\\\((.*)\\\)|\\\[(.*)\\\]|\$\$(.*)\$\$|\$(.*)\$|(\\begin\{.*\}))$/s;
/** What MathJax 2 draws beside the script that holds the source. */
const PREVIEW = anyWord('MathJax_Preview|MathJax_Display|MathJax_SVG|MathJax_CHTML');

const isFormulaScript = ({ local, attributes }: XmlElement) =>
  local === 'script' && attributes.type?.startsWith('math/tex') === true;

/** Whether an element may stand for one formula, so that its hidden parts are not hidden text. */
export const wrapsFormula = (element: XmlElement) => element.local === 'math' || hasClass(element, RENDERED);

/** The formula that an element stands for. Its `tex` is empty where the element repeats another. */
export function formulaOf(element: XmlElement): Formula | undefined {
  const { local, attributes } = element;
  if (local === 'math') return { tex: mathmlToTex(element), display: attributes.display === 'block' };
  if (isFormulaScript(element)) return { tex: textOf(element).trim(), display: attributes.type!.includes('display') };
  if (!hasClass(element, MATH_LIKE)) return undefined;
  if (hasClass(element, PREVIEW) || (attributes.id?.endsWith('-Frame') && hasClass(element, RENDERED))) {
    return { tex: '', display: false };
  }
  const math = hasClass(element, RENDERED) && find(element, (inner) => inner.local === 'math');
  if (math) return formulaOf(math);
  const match = hasClass(element, SOURCE) && DELIMITED.exec(textOf(element).trim());
  if (!match) {
    return hasClass(element, BARE) && element.children.length === 1 && typeof element.children[0] === 'string'
      ? { tex: textOf(element).trim(), display: hasClass(element, /display/) }
      : undefined;
  }
  const inline = match[1] ?? match[4];
  return { tex: (inline ?? match[2] ?? match[3] ?? match[5]!).trim(), display: inline === undefined };
}
