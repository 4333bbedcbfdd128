import { messageOf } from '../../document/diagnostics.js';
import type { DocumentInfo, ReadContext } from '../adapter.js';
import { child, textOf } from '../shared/xml.js';
import type { OfficePackage } from './package.js';

const ELEMENTS = {
  author: 'creator',
  subject: 'subject',
  description: 'description',
  keywords: 'keywords',
  category: 'category',
  language: 'language',
  last_modified_by: 'lastModifiedBy',
  created: 'created',
  modified: 'modified',
};

/** The title and metadata in a file's core properties. */
export function readProperties(file: OfficePackage, context: ReadContext): Pick<DocumentInfo, 'title' | 'metadata'> {
  try {
    const root = file.root.first('core-properties')?.xml();
    const value = (local: string) => textOf(child(root, local)).trim();
    const entries = Object.entries(ELEMENTS).map(([key, local]) => [key, value(local)] as const);
    return { title: value('title') || undefined, metadata: Object.fromEntries(entries.filter(([, text]) => text)) };
  } catch (error) {
    context.warn('unreadable_properties', `The title and author are left out: ${messageOf(error)}`, { level: 'Info' });
    return { metadata: {} };
  }
}
