import { openSource, readPage } from '#lib/adapters/pdf/page.js';
import { makePdf } from '../../support/pdf.js';

/** The first page of a PDF with this page and these options. */
export async function pageOf(page, options) {
  const source = await openSource(makePdf([page], options));
  return readPage(source, 0).finally(() => source.parser.destroy());
}

export const wordsOf = async (page, options) => (await pageOf(page, options)).content.words;

export const spell = (words) => words.map((word) => word.text).join(' ');

export const rounded = ({ left, top, right, bottom }) => [left, top, right, bottom].map((side) => Math.round(side) + 0);

/** Text operators in the font `F` or another, at 72 points from the left and 92 from the top. */
export const shown = (operators, font = 'regular') => `BT /${font} 10 Tf 72 700 Td ${operators} ET`;

/** A context that keeps what it is told. */
export function recorder(options = {}) {
  const told = { warnings: [], doubts: [], decisions: [], isTransient: false };
  return {
    options,
    told,
    warn: (code, message, details) => told.warnings.push({ code, message, ...details }),
    doubt: (doubt) => told.doubts.push(doubt),
    ocr: (decision) => told.decisions.push(decision),
    transient: () => (told.isTransient = true),
  };
}
