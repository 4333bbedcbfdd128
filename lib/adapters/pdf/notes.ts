/** What a page holds besides its text: comments to show, and what has to be reported as left out. */
import { diagnose } from '../../document/diagnostics.js';
import { type Block, paragraph, text } from '../../document/tree.js';
import type { ReadContext } from '../adapter.js';
import { toBbox } from '../layout/geometry.js';
import type { PageContent } from '../layout/page.js';
import { commentQuote } from '../shared/asides.js';
import { excerpt } from '../shared/dropped.js';
import { type Comment, fileNameOf } from './annotations.js';
import type { CoreDocument } from './core-types.js';
import { UNKNOWN } from './glyph-text.js';
import { catalogOf, lookUp, orElse } from './objects.js';
import type { ReadPage } from './page.js';
import { core } from './pdfjs.js';

export function commentBlock({ box, author, text: remark, quote }: Comment): Block {
  const said = paragraph(remark);
  if (quote) said.inlines.unshift(text(`on ${excerpt(quote)}: `));
  return { ...commentQuote({ author, blocks: [said] }), provenance: { bbox: toBbox(box) } };
}

export function reportOmissions(
  { hiddenWords, attachments, faults }: ReadPage,
  page_no: number,
  context: ReadContext,
): void {
  const provenance = { page_no };
  if (hiddenWords.length > 0) {
    const words = excerpt(hiddenWords.map((word) => word.text).join(' '));
    const message = `Text that lies off page ${page_no}, is clipped away or is in a hidden layer was left out: ${words}.`;
    context.warn('hidden_text', message, { level: 'Info', provenance });
  }
  for (const name of attachments) reportAttachment(name, context);
  for (const fault of faults) {
    const { code, message, hint } = diagnose(fault, `Part of page ${page_no}`);
    context.warn(code, message, { hint, provenance });
  }
}

/** Says how many of the characters in the output are stand-ins. */
export function reportUnknownGlyphs({ words }: PageContent, page_no: number, context: ReadContext): void {
  let count = 0;
  for (const { text } of words) if (text.includes(UNKNOWN)) count += text.split(UNKNOWN).length - 1;
  if (count === 0) return;
  context.warn(
    'unknown_glyphs',
    `The fonts of page ${page_no} give no meaning for ${count} of its characters, shown as ${UNKNOWN}.`,
    {
      hint: 'Read the page with `ocr` set to `force`.',
      provenance: { page_no },
    },
  );
}

function reportAttachment(name: string, context: ReadContext): void {
  context.warn('attachment_skipped', `The attached file ${excerpt(name)} was not converted.`, {
    hint: 'Save it from a PDF viewer and convert it on its own.',
  });
}

export function reportDocumentOmissions({ xref }: CoreDocument, context: ReadContext): void {
  const catalog = catalogOf(xref);
  const files = orElse([], () => [
    ...new core.NameTree(lookUp(catalog, 'Names', 'EmbeddedFiles'), xref).getAll().values(),
  ]);
  for (const file of files) {
    reportAttachment(
      orElse('unnamed', () => fileNameOf(file)),
      context,
    );
  }
  if (orElse(false, () => catalog.get('NeedsRendering') === true)) {
    context.warn('xfa_form', 'This is a dynamic XFA form, whose pages hold only a placeholder.', {
      category: 'UnsupportedFeatureError',
      hint: 'Open it in Adobe Reader and print it to a new PDF.',
    });
  }
}
