/** Word 97 to 2003 documents and templates, [MS-DOC]. */
import type { Open } from '../adapter.js';
import { openCompound } from '../shared/compound.js';
import { withinBounds } from '../shared/errors.js';
import { readSummary } from '../shared/summary.js';
import { wordDocument } from '../word/document.js';
import { damaged, tooOld, WordFile } from './file.js';
import { DocReader } from './reader.js';

/** How the files of Word for DOS, Word 1 and 2 for Windows and Word 3 to 5 for the Macintosh start. */
const OLD_SIGNATURES = ['31be', '9ba5', 'dba5', 'fe34', 'fe37'];

const cutShort = () => damaged('one of its tables is cut short');

export const open: Open = ({ bytes }) => {
  if (OLD_SIGNATURES.includes(bytes.toString('hex', 0, 2))) throw tooOld();
  const streams = openCompound(bytes);
  const file = new WordFile(streams);
  return wordDocument(readSummary(streams), (pass) => withinBounds(() => new DocReader(file, pass).read(), cutShort));
};
