import { makeZip } from './zip.js';

export const xhtml = (body, head = '<title/>') =>
  `<?xml version="1.0"?><html xmlns="http://www.w3.org/1999/xhtml" xmlns:epub="http://www.idpf.org/2007/ops"><head>${head}</head><body>${body}</body></html>`;

/** An EPUB whose spine is `chapters`, as `{ href: content }`. A chapter without content is missing from the archive. */
export function makeEpub(chapters, { metadata = '', manifest = '', files = {} } = {}) {
  const hrefs = Object.keys(chapters);
  const items = hrefs.map((href, i) => `<item id="c${i}" href="${href}" media-type="application/xhtml+xml"/>`);
  const spine = hrefs.map((_, i) => `<itemref idref="c${i}"/>`);
  const present = Object.entries(chapters).filter(([, content]) => content !== undefined);
  return makeZip({
    mimetype: 'application/epub+zip',
    'META-INF/container.xml': '<container><rootfiles><rootfile full-path="book/book.opf"/></rootfiles></container>',
    'book/book.opf': `<package xmlns:dc="dc"><metadata>${metadata}</metadata><manifest>${items.join('')}${manifest}</manifest><spine>${spine.join('')}</spine></package>`,
    ...Object.fromEntries(present.map(([href, content]) => [`book/${decodeURI(href)}`, content])),
    ...files,
  });
}
