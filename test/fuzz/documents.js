// Damaged copies of whole documents, through the library.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fixture } from '../support/convert.js';
import { manualPdf } from '../support/long-documents.js';
import { judgeConversion } from './judge.js';
import { mutatorOf } from './mutate.js';

export const DOCUMENTS = fixture('documents');

/** Its streams are not packed, so damage falls on the drawing instructions of its text and table. */
export const plainPdf = { name: 'manual.pdf', bytes: manualPdf(23) };

/** Each file in `folder`, as `{ name, bytes }`. */
export const filesIn = (folder) =>
  readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ name }) => ({ name, bytes: readFileSync(join(folder, name)) }));

/** A target is a function from a source of choices to `{ outcome, fault, input }`. `ocrShare` of the cases use OCR. */
export async function documentTarget(converter, { name, bytes }, ocrShare = 0) {
  const { markdown } = await converter.convert({ name, bytes }, { ocr: 'off' }).catch(() => ({}));
  const mutate = await mutatorOf(bytes);
  return async (random) => {
    const input = mutate(random);
    const ocr = random.chance(ocrShare) ? 'auto' : 'off';
    const conversion = converter.convert({ name, bytes: input }, { ocr });
    return { input, ...(await judgeConversion(conversion, markdown)) };
  };
}
