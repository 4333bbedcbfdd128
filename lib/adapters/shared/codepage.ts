import { decodeAs } from './text.js';

export const WESTERN = 1252;

const LABELS: Record<number, string> = {
  866: 'ibm866',
  932: 'shift_jis',
  936: 'gbk',
  949: 'euc-kr',
  950: 'big5',
  1200: 'utf-16le',
  1201: 'utf-16be',
  10000: 'macintosh',
  10007: 'x-mac-cyrillic',
  20866: 'koi8-r',
  21866: 'koi8-u',
  50220: 'iso-2022-jp',
  51932: 'euc-jp',
  54936: 'gb18030',
  65001: 'utf-8',
};
const ISO_8859 = { base: 28590, last: 28606 };

function labelOf(codePage: number): string {
  if (codePage > ISO_8859.base && codePage <= ISO_8859.last) return `iso-8859-${codePage - ISO_8859.base}`;
  return LABELS[codePage] ?? `windows-${codePage}`;
}

/** Bytes in a Windows code page. One that is not known is read as Western. */
export const decodeCodePage = (bytes: Buffer, codePage: number): string => decodeAs(bytes, labelOf(codePage));
