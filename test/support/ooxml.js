import { makeZip } from './zip.js';

const RELATIONSHIPS = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';

/** `links` is `{ id: [type, target] }`. A target with a scheme is external. */
export const relationships = (links) =>
  `<Relationships>${Object.entries(links)
    .map(([id, [type, target]]) => {
      const mode = /^\w+:/.test(target) ? ' TargetMode="External"' : '';
      return `<Relationship Id="${id}" Type="${RELATIONSHIPS}/${type}" Target="${target}"${mode}/>`;
    })
    .join('')}</Relationships>`;

/** `parts` holds the content of the parts that the document has one of, such as `styles`, by their type. */
export function makeDocx(body, { parts = {}, links = {}, files = {} } = {}) {
  const types = Object.keys(parts);
  return makeZip({
    '_rels/.rels': relationships({
      main: ['officeDocument', 'word/document.xml'],
      core: ['core-properties', 'core.xml'],
    }),
    'word/document.xml': `<w:document><w:body>${body}</w:body></w:document>`,
    'word/_rels/document.xml.rels': relationships({
      ...Object.fromEntries(types.map((type) => [type, [type, `${type}.xml`]])),
      ...links,
    }),
    ...Object.fromEntries(types.map((type) => [`word/${type}.xml`, `<w:${type}>${parts[type]}</w:${type}>`])),
    ...files,
  });
}

/** WordprocessingML. Content that is not markup becomes a run. */
export const w = {
  val: (name, value) => `<w:${name} w:val="${value}"/>`,
  r: (content, properties = '') =>
    `<w:r><w:rPr>${properties}</w:rPr>${content.startsWith('<') ? content : `<w:t>${content}</w:t>`}</w:r>`,
  p: (content, properties = '') =>
    `<w:p><w:pPr>${properties}</w:pPr>${content.startsWith('<') ? content : w.r(content)}</w:p>`,
  styled: (style, content) => w.p(content, w.val('pStyle', style)),
  style: (id, name, content = '', type = 'paragraph') =>
    `<w:style w:type="${type}" w:styleId="${id}">${w.val('name', name)}${content}</w:style>`,
  tc: (content, properties = '') =>
    `<w:tc><w:tcPr>${properties}</w:tcPr>${content.startsWith('<') ? content : w.p(content)}</w:tc>`,
  tr: (cells, properties = '') =>
    `<w:tr><w:trPr>${properties}</w:trPr>${cells.map((cell) => (cell.startsWith('<') ? cell : w.tc(cell))).join('')}</w:tr>`,
  tbl: (...rows) => `<w:tbl>${rows.map((row) => (Array.isArray(row) ? w.tr(row) : row)).join('')}</w:tbl>`,
};

/** DrawingML and PresentationML. Content that is not markup becomes a run. */
export const a = {
  r: (text, attributes = '', properties = '') =>
    `<a:r><a:rPr ${attributes}>${properties}</a:rPr><a:t>${text}</a:t></a:r>`,
  p: (content, level = 0, properties = '') =>
    `<a:p><a:pPr lvl="${level}">${properties}</a:pPr>${content.startsWith('<') ? content : a.r(content)}</a:p>`,
  xfrm: ([x, y, cx, cy, rot = 0]) =>
    `<a:xfrm rot="${rot}"><a:off x="${x}" y="${y}"/><a:ext cx="${cx}" cy="${cy}"/></a:xfrm>`,
  /** `ph` is the attributes of its placeholder, and `at` its left, top, width, height and rotation. */
  sp: (content, { ph, at, identity = '<p:cNvPr/>' } = {}) =>
    `<p:sp><p:nvSpPr>${identity}<p:nvPr>${ph === undefined ? '' : `<p:ph ${ph}/>`}</p:nvPr></p:nvSpPr>` +
    `<p:spPr>${at ? a.xfrm(at) : ''}</p:spPr><p:txBody>${content.startsWith('<') ? content : a.p(content)}</p:txBody></p:sp>`,
  frame: (data) => `<p:graphicFrame><a:graphic><a:graphicData>${data}</a:graphicData></a:graphic></p:graphicFrame>`,
  tree: (shapes, attributes = '', rest = '') =>
    `<p:sld ${attributes}><p:cSld><p:spTree>${shapes}</p:spTree></p:cSld>${rest}</p:sld>`,
};

const BULLETS = [1, 2, 3].map((level) => `<a:lvl${level}pPr><a:buChar char="•"/></a:lvl${level}pPr>`).join('');

/** Each slide is its shapes, or `{ shapes, attributes, links }`. The master's body text has bullets. */
export function makePptx(slides, { layout = '', links = {}, files = {} } = {}) {
  // Members are numbered backwards, since their names say nothing about the order of the show.
  const name = (i) => `slide${slides.length - i}.xml`;
  const members = slides.flatMap((slide, i) => [
    [`ppt/slides/${name(i)}`, a.tree(slide.shapes ?? slide, slide.attributes)],
    [`ppt/slides/_rels/${name(i)}.rels`, relationships({ layout: ['slideLayout', '../layout.xml'], ...slide.links })],
  ]);
  return makeZip({
    'ppt/presentation.xml': `<p:presentation><p:sldIdLst>${slides.map((_, i) => `<p:sldId id="${256 + i}" r:id="s${i}"/>`).join('')}</p:sldIdLst></p:presentation>`,
    'ppt/_rels/presentation.xml.rels': relationships({
      ...Object.fromEntries(slides.map((_, i) => [`s${i}`, ['slide', `slides/${name(i)}`]])),
      ...links,
    }),
    'ppt/layout.xml': a.tree(layout),
    'ppt/_rels/layout.xml.rels': relationships({ master: ['slideMaster', 'master.xml'] }),
    'ppt/master.xml': a.tree('', '', `<p:txStyles><p:bodyStyle>${BULLETS}</p:bodyStyle></p:txStyles>`),
    ...Object.fromEntries(members),
    ...files,
  });
}

/** A context for calling an adapter directly, which lists what it is told. */
export function recorder() {
  const codes = [];
  return { codes, options: {}, warn: (code) => codes.push(code) };
}
