/** MathML to LaTeX. An element that is not known, or has too few children, still gives its content. */
import { joinTex, texAccent, texEnvironment, texFunction, texScript, texSymbols, texText } from './tex.js';
import { child, elements, textOf, type XmlElement, type XmlNode } from './xml.js';

const FONTS = new Map([
  ['bold', 'mathbf'],
  ['bold-italic', 'boldsymbol'],
  ['double-struck', 'mathbb'],
  ['script', 'mathcal'],
  ['fraktur', 'mathfrak'],
  ['sans-serif', 'mathsf'],
  ['monospace', 'mathtt'],
]);
const MATRICES = new Map([
  ['()', 'pmatrix'],
  ['[]', 'bmatrix'],
  ['{}', 'Bmatrix'],
  ['||', 'vmatrix'],
  ['‖‖', 'Vmatrix'],
  ['{', 'cases'],
]);
/** Operators whose limits are written as scripts. */
const TAKES_LIMITS = /^\\(?:sum|prod|coprod|i+nt|oint|big[a-z]+|lim[a-z]*|max|min|sup|inf)$/;
/** Spaces narrower than this many ems are typography, not content. */
const QUAD_EMS = 0.9;

/** The LaTeX of a `math` element: the author's own where it is attached, else made from the markup. */
export function mathmlToTex(math: XmlElement): string {
  const semantics = child(math, 'semantics');
  const source = elements(semantics, 'annotation').find(({ attributes }) => /tex$/i.test(attributes.encoding ?? ''));
  const written = textOf(source).trim();
  return written.replace(/^\{\\(?:display|text)style (.*)\}$/s, '$1') || row(math.children).trim();
}

const content = (element: XmlElement | undefined) =>
  textOf(element?.children.length === 1 ? element.children[0] : element).trim();

function row(nodes: XmlNode[]): string {
  const pieces: string[] = [];
  for (const node of nodes) {
    if (typeof node !== 'string') pieces.push(tex(node));
    else if (node.trim()) pieces.push(texSymbols(node.trim()));
  }
  return pieces.length === 1 ? pieces[0]! : joinTex(pieces);
}

/** As the base of a script. */
const atom = (base: string) => (/^(?:[^\\]|[\d.]+|\\[a-zA-Z]+(?:\{[^{}]*\})?|\\.)$/u.test(base) ? base : `{${base}}`);

const script = (sign: '_' | '^', value: string) =>
  sign === '^' && /^'+$/.test(value) ? value : texScript(sign, value);

function tex(element: XmlElement | undefined): string {
  if (!element) return '';
  switch (element.local) {
    case 'mi':
    case 'mn':
    case 'mo':
      return token(element);
    case 'mtext':
    case 'ms':
      return content(element) ? texText(textOf(element).replace(/\s+/g, ' ')) : '\\ ';
    case 'mspace':
      return element.attributes.width?.endsWith('em') && parseFloat(element.attributes.width) >= QUAD_EMS
        ? '\\quad'
        : '';
    case 'annotation':
    case 'annotation-xml':
    case 'mphantom':
      return '';
    case 'msqrt':
      return `\\sqrt{${row(element.children)}}`;
    case 'menclose':
      return enclosed(element);
    case 'mtable':
      return matrix(element, 'matrix');
    case 'mfenced':
      return fenced(element);
    case 'mrow':
      return fencedMatrix(elements(element)) ?? styled(element, row(element.children));
    default:
      return positional(element, elements(element)) ?? styled(element, row(element.children));
  }
}

/** Elements whose children have roles by their places. */
function positional(element: XmlElement, parts: XmlElement[]): string | undefined {
  const [first, second, third] = parts;
  switch (element.local) {
    case 'mfrac':
      return /^0[a-z]*$/.test(element.attributes.linethickness ?? '')
        ? `{${joinTex([tex(first), '\\atop', tex(second)])}}`
        : `\\frac{${tex(first)}}{${tex(second)}}`;
    case 'mroot':
      return `\\sqrt[${tex(second)}]{${tex(first)}}`;
    case 'msub':
      return atom(tex(first)) + script('_', tex(second));
    case 'msup':
      return atom(tex(first)) + script('^', tex(second));
    case 'msubsup':
      return atom(tex(first)) + script('_', tex(second)) + script('^', tex(third));
    case 'munder':
      return stacked(tex(first), second, undefined);
    case 'mover':
      return stacked(tex(first), undefined, second);
    case 'munderover':
      return stacked(tex(first), second, third);
    case 'mmultiscripts':
      return multiscripts(parts);
    case 'maction':
      return tex(first);
    case 'mstack':
    case 'mlongdiv':
      return `\\begin{matrix}${joinTex(parts.map((part, i) => (i ? '\\\\ ' : '') + tex(part)))}\\end{matrix}`;
    default:
      return undefined;
  }
}

function token(element: XmlElement): string {
  const value = content(element);
  if (value.length < 2 || !/^[a-zA-Z]+$/.test(value)) return styled(element, texSymbols(value));
  return texFunction(value) ?? `\\${FONTS.get(element.attributes.mathvariant ?? '') ?? 'mathrm'}{${value}}`;
}

function styled({ attributes }: XmlElement, inner: string): string {
  const font = attributes.mathvariant && FONTS.get(attributes.mathvariant);
  return font && inner ? `\\${font}{${inner}}` : inner;
}

function stacked(base: string, under: XmlElement | undefined, over: XmlElement | undefined): string {
  if (TAKES_LIMITS.test(base)) return base + script('_', tex(under)) + script('^', tex(over));
  return marked(marked(base, under, 'under'), over, 'over');
}

function marked(base: string, mark: XmlElement | undefined, side: 'over' | 'under'): string {
  if (!mark) return base;
  const accent = texAccent(content(mark), side);
  if (accent) return `${accent}{${base}}`;
  if (base.startsWith(`\\${side}brace`)) return base + script(side === 'over' ? '^' : '_', tex(mark));
  return `\\${side}set{${tex(mark)}}{${base}}`;
}

function multiscripts([base, ...rest]: XmlElement[]): string {
  const divider = rest.findIndex(({ local }) => local === 'mprescripts');
  const scripts = (list: XmlElement[]) =>
    list.map((part, i) => (i > 0 && i % 2 === 0 ? '{}' : '') + script(i % 2 ? '^' : '_', tex(part))).join('');
  if (divider < 0) return atom(tex(base)) + scripts(rest);
  return `{}${scripts(rest.slice(divider + 1))}${atom(tex(base))}${scripts(rest.slice(0, divider))}`;
}

function enclosed({ attributes: { notation = '' }, children }: XmlElement): string {
  const commands = [
    [/box|circle/, 'boxed'],
    [/strike/, 'cancel'],
    [/radical/, 'sqrt'],
    [/bottom/, 'underline'],
  ] as const;
  return `\\${commands.find(([pattern]) => pattern.test(notation))?.[1] ?? 'overline'}{${row(children)}}`;
}

function matrix(table: XmlElement, environment: string): string {
  const cellsOf = (line: XmlElement) => (line.local.endsWith('tr') ? elements(line) : [line]);
  const lines = elements(table).map((line) => cellsOf(line).map(tex).join(' & '));
  return texEnvironment(environment, lines);
}

/** A table between brackets, as one environment. */
function fencedMatrix(parts: XmlElement[]): string | undefined {
  const [open, table, close] = parts;
  if (parts.length > 3 || open?.local !== 'mo' || table?.local !== 'mtable') return undefined;
  const environment = MATRICES.get(content(open) + content(close));
  return environment && matrix(table, environment);
}

function soleOf(parts: XmlElement[]): XmlElement | undefined {
  if (parts.length !== 1) return undefined;
  return parts[0]!.local === 'mrow' ? soleOf(elements(parts[0])) : parts[0];
}

function fenced(element: XmlElement): string {
  const { open = '(', close = ')', separators = ',' } = element.attributes;
  const parts = elements(element);
  const only = soleOf(parts);
  const environment = MATRICES.get(open + close);
  if (only?.local === 'mtable' && environment) return matrix(only, environment);
  const marks = separators.replace(/\s/g, '');
  const inner = parts.flatMap((part, i) => [i ? texSymbols(marks[i - 1] ?? marks.slice(-1)) : '', tex(part)]);
  return joinTex([texSymbols(open), ...inner, texSymbols(close)]);
}
