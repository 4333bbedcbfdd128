/** Word's field instructions, which DOCX, DOC and RTF share. */
import { symbolText } from './symbols.js';

export interface Field {
  /** In upper case, such as `HYPERLINK`. */
  name: string;
  /** The words before the first switch, without their quotes. */
  values: string[];
  /** The words after each switch, by its letter. */
  switches: Map<string, string[]>;
}

export function parseField(instruction: string): Field {
  const words: string[] = [];
  const switches = new Map<string, string[]>();
  let current = words;
  for (const [, quoted, letter, bare] of instruction.matchAll(/"([^"]*)"?|\\(\S)|([^\s"]+)/g)) {
    if (letter) switches.set(letter.toLowerCase(), (current = []));
    else current.push((quoted ?? bare ?? '').replaceAll('\\\\', '\\'));
  }
  return { name: words[0]?.toUpperCase() ?? '', values: words.slice(1), switches };
}

/** Where a HYPERLINK field leads. A jump within the document gives undefined: Markdown has no bookmarks. */
export function fieldUrl({ name, values, switches }: Field): string | undefined {
  if (name !== 'HYPERLINK') return undefined;
  const address = values[0] || switches.get('h')?.[0] || switches.get('n')?.[0];
  const anchor = switches.get('l')?.[0];
  return address && anchor ? `${address}#${anchor}` : address || undefined;
}

/** What a field shows that keeps its text in its instruction and stores no result. */
export function fieldText({ name, values, switches }: Field): string {
  if (name === 'MACROBUTTON' || name === 'GOTOBUTTON') return values.slice(1).join(' ');
  const code = name === 'SYMBOL' ? Number(values[0]) : 0;
  return code > 0 ? symbolText(String.fromCharCode(code), switches.get('f')?.[0]) : '';
}
