/** Equation Editor and MathType objects, which are how DOC, RTF and PPT files hold formulas, as LaTeX. */

import { joinTex, texFenced, texFunction, texScript, texSymbols, texText } from '../shared/tex.js';
import { MtefParser, UnreadableFormula, VERSION, type Character, type MtefNode, type Template } from './mtef.js';

const TYPEFACE = { text: 1, function: 2, vector: 7 };
const SPACE = /[\ueb00-\ueb08\uef00-\uef08]/;
const PRIVATE_USE = /[\ue000-\uf8ff]/;
const TALL = /\\(?:frac|begin|sum|prod|int)/;
const PRIMES: Record<number, string> = { 5: "'", 6: "''", 18: "'''" };
// oxfmt-ignore
const ACCENTS: Record<number, string> = {
  2: '\\dot', 3: '\\ddot', 4: '\\dddot', 8: '\\tilde', 9: '\\hat', 10: '\\not', 11: '\\vec', 12: '\\overleftarrow',
  13: '\\overleftrightarrow', 14: '\\vec', 17: '\\bar', 29: '\\underline',
};

/** The formula in an object's `Equation Native` stream, if it can be read whole. */
export function equationTex(stream: Buffer | undefined): string | undefined {
  if (!stream || stream.length < 2) return undefined;
  try {
    const parser = new MtefParser(stream.subarray(stream.readUInt16LE(0)));
    const writer = new Writer(parser.version === VERSION.editor ? EDITOR_TEMPLATES : MATHTYPE_TEMPLATES);
    return writer.row(parser.parse()).trim() || undefined;
  } catch (error) {
    if (error instanceof UnreadableFormula) return undefined;
    throw error;
  }
}

/** Writes a template from its slots, its variation and the signs that it draws. */
type Form = (slots: string[], variation: number, signs: string) => string;

const scripts = (below?: string, above?: string) => texScript('_', below) + texScript('^', above);
const over =
  (command: string): Form =>
  ([content = '']) =>
    `${command}{${content}}`;
const operator =
  (command: string): Form =>
  ([content = '', below, above]) =>
    joinTex([command, scripts(below, above), content]);
const brace =
  (side: 'over' | 'under'): Form =>
  ([content = '', label]) =>
    `\\${side}brace{${content}}${texScript(side === 'over' ? '^' : '_', label)}`;
const arrow =
  (direction: string): Form =>
  ([above = '', below]) =>
    `\\x${direction}arrow${below ? `[${below}]` : ''}{${above}}`;

const fenced = (content = '', open = '', close = '') => texFenced(open, content, close, TALL.test(content));

/** The variations of a fence that has one side, in both versions. */
const [LEFT_ONLY, RIGHT_ONLY] = [1, 2];
const fence =
  ([open, close]: string): Form =>
  ([content], variation) =>
    fenced(content, variation === RIGHT_ONLY ? '' : open, variation === LEFT_ONLY ? '' : close);

const FENCES = ['⟨⟩', '()', '{}', '[]', '||', '‖‖', '⌊⌋', '⌈⌉'].map(fence);
const root: Form = ([content = '', degree]) => `\\sqrt${degree ? `[${degree}]` : ''}{${content}}`;
const fraction: Form = ([above = '', below = '']) => `\\frac{${above}}{${below}}`;
const attached: Form = ([below, above]) => scripts(below, above);
const preceding: Form = ([below, above]) => `{}${scripts(below, above)}`;
const limit: Form = ([base = '', below, above]) =>
  (/^\\[a-z]+$/.test(base) ? base : `\\mathop{${base}}\\limits`) + scripts(below, above);
const ownOperator: Form = (slots, variation, signs) => operator(slots[3] ?? texSymbols(signs))(slots, variation, signs);
const braKet: Form = ([bra = '', ket = '']) => joinTex([bra && '\\langle', bra, '|', ket, ket && '\\rangle']);
/** The later variations of an integral have a ring. */
const integral =
  (name: string, firstRinged: number): Form =>
  (slots, variation, signs) =>
    operator(`\\${variation >= firstRinged ? 'o' : ''}${name}`)(slots, variation, signs);
const either =
  (bit: number, set: Form, clear: Form): Form =>
  (slots, variation, signs) =>
    (variation & bit ? set : clear)(slots, variation, signs);
const BIG_OPERATORS = ['\\sum', '\\prod', '\\coprod', '\\bigcup', '\\bigcap'].map(operator);

/** By selector. */
// oxfmt-ignore
const EDITOR_TEMPLATES: (Form | undefined)[] = [
  ...FENCES, ...['[[', ']]', '][', '[)', '(]'].map(fence), root, fraction, attached, over('\\underline'),
  over('\\overline'), arrow('left'), arrow('right'), arrow('leftright'),
  integral('int', 3), integral('iint', 2), integral('iiint', 2), integral('int', 2),
  either(0x1, operator('\\iint'), operator('\\oiint')), either(0x1, operator('\\iiint'), operator('\\oiiint')),
  brace('over'), brace('under'), ...BIG_OPERATORS.flatMap((form) => [form, form]), limit, undefined, fraction,
  ownOperator, ownOperator, preceding, braKet, over('\\underrightarrow'), over('\\overrightarrow'),
];

const integrals: Form = (slots, variation, signs) =>
  operator(`\\${variation & 0xc ? 'o' : ''}${'i'.repeat(variation & 0x3 || 1)}nt`)(slots, variation, signs);
const interval: Form = ([content], variation) =>
  fenced(content, '()[]'[variation & 0x3], '()[]'[(variation >> 4) & 0x3]);
const scripted = either(0x1, preceding, attached);
const braced = either(0x1, brace('over'), brace('under'));

// oxfmt-ignore
const MATHTYPE_TEMPLATES: (Form | undefined)[] = [
  ...FENCES, fence('⟦⟧'), interval, root, fraction, over('\\underline'), over('\\overline'),
  either(0x10, arrow('left'), arrow('right')), integrals, ...BIG_OPERATORS, ownOperator, ownOperator, limit, braced, braced,
  undefined, scripted, scripted, scripted, braKet, either(0x1, over('\\overleftarrow'), over('\\overrightarrow')),
  over('\\widetilde'), over('\\widehat'), over('\\overset{\\frown}'), undefined, over('\\cancel'), over('\\boxed'),
];

class Writer {
  constructor(readonly forms: (Form | undefined)[]) {}

  row(nodes: MtefNode[]): string {
    const pieces: string[] = [];
    for (let at = 0; at < nodes.length;) {
      const first = nodes[at]!;
      let word = '';
      while (first.kind === 'character' && continuesWord(nodes[at], first)) {
        word += String.fromCharCode((nodes[at++] as Character).code);
      }
      pieces.push(word ? wordTex(word, (first as Character).typeface) : this.#node(nodes[at++]!));
    }
    return joinTex(pieces);
  }

  #node(node: MtefNode): string {
    switch (node.kind) {
      case 'character':
        return characterTex(node);
      case 'line':
        return this.row(node.nodes);
      case 'pile':
        return node.nodes.length > 1 ? this.#grid(node.nodes, 1) : this.row(node.nodes);
      case 'matrix':
        return this.#grid(node.nodes, node.columns);
      case 'template':
        return this.#template(node);
      case 'embellishment':
        throw new UnreadableFormula();
    }
  }

  #grid(cells: MtefNode[], columns: number): string {
    const content = cells.map((cell, i) => (i === 0 ? '' : i % columns ? ' & ' : ' \\\\ ') + this.#node(cell));
    return `\\begin{matrix}${content.join('')}\\end{matrix}`;
  }

  #template({ selector, variation, nodes }: Template): string {
    const form = this.forms[selector];
    if (!form) throw new UnreadableFormula();
    const slots = nodes.filter(({ kind }) => kind !== 'character').map((slot) => this.#node(slot));
    const signs = nodes.map((sign) => (sign.kind === 'character' ? String.fromCharCode(sign.code) : '')).join('');
    return form(slots, variation, signs);
  }
}

function continuesWord(node: MtefNode | undefined, { typeface }: Character): boolean {
  if (node?.kind !== 'character' || node.typeface !== typeface || node.embellishments.length > 0) return false;
  const sign = String.fromCharCode(node.code);
  return typeface === TYPEFACE.text ? /[\p{L} ]/u.test(sign) : typeface === TYPEFACE.function && /[a-z]/i.test(sign);
}

const wordTex = (word: string, typeface: number) =>
  texFunction(word) ?? (typeface === TYPEFACE.text ? texText(word) : `\\mathrm{${word}}`);

function characterTex({ code, typeface, embellishments }: Character): string {
  const sign = String.fromCharCode(code);
  if (SPACE.test(sign)) return ' ';
  if (PRIVATE_USE.test(sign)) throw new UnreadableFormula();
  const plain = typeface === TYPEFACE.vector ? `\\mathbf{${texSymbols(sign)}}` : texSymbols(sign);
  return embellishments.reduce((inner, mark) => {
    if (PRIMES[mark]) return inner + PRIMES[mark];
    if (ACCENTS[mark]) return `${ACCENTS[mark]}{${inner}}`;
    throw new UnreadableFormula();
  }, plain);
}
