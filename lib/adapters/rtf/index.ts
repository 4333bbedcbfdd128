/** Rich Text Format. */
import { inputError } from '../../document/diagnostics.js';
import type { Open } from '../adapter.js';
import { damaged } from '../shared/errors.js';
import { wordDocument } from '../word/document.js';
import { parseRtf } from './groups.js';
import { readHeader, readInfo } from './header.js';
import { unwrapHtml } from './html.js';
import { readBody } from './reader.js';

const SIGNATURE = '{\\rt';
/** A byte order mark or blank lines may come first. */
const SIGNATURE_WITHIN = 1024;

const HINT = 'Get a complete copy.';

export const open: Open = ({ bytes }, context) => {
  if (!bytes.subarray(0, SIGNATURE_WITHIN).includes(SIGNATURE)) {
    throw inputError('not_rtf', 'The file does not start as RTF does.', 'Check that it is complete and really is RTF.');
  }
  const { root, isCutShort } = parseRtf(bytes);
  if (isCutShort) {
    context.warn('truncated', 'The RTF file ends before its last group does, so its end may be missing.', {
      hint: HINT,
    });
  }
  const header = readHeader(root);
  const html = unwrapHtml(root, header);
  if (html !== undefined) {
    return context.openNested({ name: 'body.html', bytes: Buffer.from(html), contentType: 'text/html; charset=utf-8' });
  }
  return wordDocument(readInfo(root, header.codePage), (pass) => {
    const blocks = readBody(root, header, pass);
    if (blocks.length > 0 || !isCutShort) return blocks;
    throw damaged('The RTF file ends, or lacks a brace, before any text.', HINT);
  });
};
