import { posix } from 'node:path';
import { inputError } from '../../document/diagnostics.js';
import { plural } from '../../document/excerpt.js';
import type { Open } from '../adapter.js';
import { Members } from '../shared/members.js';
import { openZip } from '../shared/zip.js';

/** What file managers and version control keep for themselves. */
const BOOKKEEPING = /(?:^|\/)(?:__MACOSX\/|\.git\/|\.DS_Store$|Thumbs\.db$)/;

export const open: Open = async ({ bytes }, context) => {
  const zip = await openZip(bytes);
  const { entries } = zip;
  const files = entries.filter(({ name }) => !BOOKKEEPING.test(name));
  if (files.length === 0) throw inputError('empty_archive', 'The archive holds no files.', 'Check how it was packed.');
  if (files.length < entries.length) {
    const count = entries.length - files.length;
    const message = `${plural(count, 'file')} that Finder, Explorer or Git keeps for itself ${count > 1 ? 'are' : 'is'} left out.`;
    context.warn('bookkeeping_files', message, { level: 'Info' });
  }
  const members = new Members(
    bytes,
    files.map(({ name, size }) => ({
      name,
      size,
      content: () => ({ name: posix.basename(name), bytes: zip.read(name)! }),
    })),
    1,
    context,
  );
  return {
    info: { metadata: {}, unit: 'member', parts: members.parts },
    read: (part, partContext) => members.read(part, partContext),
    outline: () => members.outline(0),
    asset: (name) => members.asset(name),
  };
};
