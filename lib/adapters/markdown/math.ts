/** `$…$` and `$$…$$`, which markdown-it would otherwise read as emphasis and escapes. */
import type { MarkdownIt, StateBlock, StateInline } from 'markdown-it';

/** Formulas are looked for only this far, so that unmatched signs cost little. */
const FORMULA_CHARS = 4000;
const FORMULA_LINES = 200;

/** A single sign hugs its formula, and no digit follows the second: "$5 and $10" is money. */
const INLINE = /^(?:\$\$((?:\\.|[^\\$`])+)\$\$|\$(?!\s)((?:\\.|[^\\$`])+)(?<!\s)\$(?!\w))/s;

function inline(state: StateInline, silent: boolean): boolean {
  if (state.src[state.pos] !== '$') return false;
  const match = INLINE.exec(state.src.slice(state.pos, Math.min(state.posMax, state.pos + FORMULA_CHARS)));
  if (!match) return false;
  if (!silent) {
    Object.assign(state.push('math', '', 0), { content: match[1] ?? match[2], block: match[1] !== undefined });
  }
  state.pos += match[0].length;
  return true;
}

function block(state: StateBlock, first: number, end: number, silent: boolean): boolean {
  const lineAt = (line: number) => state.src.slice(state.bMarks[line]! + state.tShift[line]!, state.eMarks[line]);
  const opening = lineAt(first);
  if (!/^(?:\$\$|\\begin\{[a-zA-Z]+\*?\})/.test(opening)) return false;
  const closer = opening.startsWith('$$') ? '$$' : `\\end${/\{.*?\}/.exec(opening)![0]}`;
  const lines: string[] = [];
  for (let line = first; line < Math.min(end, first + FORMULA_LINES) && !state.isEmpty(line); line++) {
    const text = lineAt(line).trimEnd();
    lines.push(text);
    const at = text.indexOf(closer, line === first ? 2 : 0);
    if (at < 0) continue;
    if (at + closer.length < text.length) return false;
    if (silent) return true;
    const tex = lines.join('\n');
    Object.assign(state.push('math', '', 0), { content: closer === '$$' ? tex.slice(2, -2) : tex, block: true });
    state.line = line + 1;
    return true;
  }
  return false;
}

export function math(parser: MarkdownIt): void {
  parser.inline.ruler.after('escape', 'math', inline);
  parser.block.ruler.after('fence', 'math', block, { alt: ['paragraph'] });
}
