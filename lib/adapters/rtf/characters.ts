/** From RTF's bytes and control words to characters. */
import { decodeCodePage } from '../shared/codepage.js';
import type { Control, Group } from './groups.js';

const NAMED = new Map(
  Object.entries({
    tab: '\t',
    ptab: '\t',
    pmartabql: '\t',
    pmartabqc: '\t',
    pmartabqr: '\t',
    '~': '\u00a0',
    _: '\u2011',
    emdash: '—',
    endash: '–',
    emspace: '\u2003',
    enspace: '\u2002',
    qmspace: '\u2005',
    bullet: '•',
    lquote: '‘',
    rquote: '’',
    ldblquote: '“',
    rdblquote: '”',
    zwj: '\u200d',
    zwnj: '\u200c',
  }),
);

/** The character that a control word stands for, if it stands for one. */
export function characterOf({ word, value = 0 }: Control): string | undefined {
  if (word !== 'u') return NAMED.get(word);
  return value > 0xffff && value <= 0x10ffff ? String.fromCodePoint(value) : String.fromCharCode(value);
}

export const decode = (bytes: string, codePage: number): string =>
  /[\x80-\xff]/.test(bytes) ? decodeCodePage(Buffer.from(bytes, 'latin1'), codePage) : bytes;

/** The same in unformatted text, where the end of a line or paragraph is a line feed. */
export const plainCharacter = (control: Control): string =>
  control.word === 'par' || control.word === 'line' ? '\n' : (characterOf(control) ?? '');

/** The unformatted text of a group, less its optional groups. */
export function plainText(group: Group | undefined, codePage: number): string {
  let out = '';
  for (const item of group?.items ?? []) {
    if (typeof item === 'string') out += decode(item, codePage);
    else if (!item.items) out += plainCharacter(item);
    else if (!item.isOptional) out += plainText(item, codePage);
  }
  return out;
}
