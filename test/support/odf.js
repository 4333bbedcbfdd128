import { makeZip } from './zip.js';

/** A packed OpenDocument file of `kind`, which is `text` or `presentation`. */
export const makeOdf = (kind, body, { automatic = '', styles = '', masters = '', members } = {}) =>
  makeZip({
    mimetype: `application/vnd.oasis.opendocument.${kind}`,
    'content.xml': `<office:document-content><office:automatic-styles>${automatic}</office:automatic-styles><office:body><office:${kind}>${body}</office:${kind}></office:body></office:document-content>`,
    'styles.xml': `<office:document-styles><office:styles>${styles}</office:styles><office:master-styles>${masters}</office:master-styles></office:document-styles>`,
    ...members,
  });

export const p = (content, style) => `<text:p${style ? ` text:style-name="${style}"` : ''}>${content}</text:p>`;

/** A list of items, each a paragraph's text or else the item's XML. */
export const list = (attributes, ...items) =>
  `<text:list ${attributes}>${items.map((item) => (item.startsWith('<text:list-') ? item : `<text:list-item>${item.startsWith('<') ? item : p(item)}</text:list-item>`)).join('')}</text:list>`;

export const style = (family, name, properties = '', attributes = '') =>
  `<style:style style:family="${family}" style:name="${name}" ${attributes}><style:${family}-properties ${properties}/></style:style>`;
