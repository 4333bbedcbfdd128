/** A tiny PDF writer. Coordinates are points from the top left corner, as layout sees them. */

const [WIDTH, HEIGHT] = [612, 792];

/** The fonts that every page has, by the names that `text` takes. */
const FONTS = {
  regular: 'Helvetica',
  bold: 'Helvetica-Bold',
  italic: 'Helvetica-Oblique',
  serif: 'Times-Roman',
  mono: 'Courier',
};

const WIN_ANSI = { '•': '\x95', '–': '\x96', '—': '\x97', '‘': '\x91', '’': '\x92', '“': '\x93', '”': '\x94' };

/** A PDF string of Latin text. */
export const literal = (value) => `(${value.replace(/[\\()]/g, '\\$&').replace(/[•–—‘’“”]/g, (c) => WIN_ANSI[c])})`;

/** A PDF text string in any script. */
export const unicode = (value) => `<feff${Buffer.from(value, 'utf16le').swap16().toString('hex')}>`;

/** Text whose baseline starts at `x`, `y`, turned clockwise by `angle` degrees. */
export function text(value, x, y, { size = 10, font = 'regular', angle = 0 } = {}) {
  const [cos, sin] = [Math.cos, Math.sin].map((f) => Number(f((angle * Math.PI) / 180).toFixed(5)));
  return `BT /${font} ${size} Tf ${cos} ${-sin} ${sin} ${cos} ${x} ${HEIGHT - y} Tm ${literal(value)} Tj ET`;
}

/** Lines of text one under another. */
export const textLines = (values, x, y, { size = 10, pitch = size * 1.2, ...style } = {}) =>
  values.map((value, i) => text(value, x, y + i * pitch, { size, ...style })).join('\n');

export const line = (x0, y0, x1, y1) => `${x0} ${HEIGHT - y0} m ${x1} ${HEIGHT - y1} l S`;

/** A rectangle, filled with a grey from 0 to 1 or else stroked. */
export const rectangle = (x, y, width, height, grey) =>
  `q ${grey ?? 0} g ${x} ${HEIGHT - y - height} ${width} ${height} re ${grey === undefined ? 'S' : 'f'} Q`;

/** Draws the XObject `name` over a box. */
export const picture = (name, x, y, width, height) =>
  `q ${width} 0 0 ${height} ${x} ${HEIGHT - y - height} cm /${name} Do Q`;

/** The value of an annotation's `/Rect`. */
export const area = (x, y, width, height) => `[${x} ${HEIGHT - y - height} ${x + width} ${HEIGHT - y}]`;

export function stream(data, entries = '') {
  const bytes = Buffer.from(data, 'latin1').toString('latin1');
  return `<< ${entries} /Length ${bytes.length} >>\nstream\n${bytes}\nendstream`;
}

function outlineObjects(items, parent, objects) {
  const names = items.map((_, i) => `${parent}_${i}`);
  items.forEach(({ title, page, children = [], target = `/Dest [@page${page} /Fit]` }, i) => {
    const next = names[i + 1] ? `/Next @${names[i + 1]}` : '';
    const below = outlineObjects(children, names[i], objects);
    objects[names[i]] = `<< /Title ${unicode(title)} /Parent @${parent} ${target} ${next} ${below} >>`;
  });
  return items.length > 0 ? `/First @${names[0]} /Last @${names.at(-1)}` : '';
}

function pageObjects(page, number) {
  const { content, entries = '', resources = '', fonts = '' } = page.content === undefined ? { content: page } : page;
  const standard = Object.keys(FONTS).map((name) => `/${name} @${name}`);
  return {
    [`page${number}`]: `<< /Type /Page /Parent @pages /Contents @content${number}
      /Resources << /Font << ${standard.join(' ')} ${fonts} >> ${resources} >> ${entries} >>`,
    [`content${number}`]: stream([content].flat(Infinity).join('\n')),
  };
}

/**
 * A PDF file. Each page is its operators (a string or nested arrays of them), or `{ content, entries, resources,
 * fonts }` with raw dictionary entries. `bookmarks` are `{ title, page, children }` with 1-based pages. `info` and
 * `catalog` are raw entries, and `objects` are raw objects by name. Outside streams, `@name` refers to an object;
 * pages are `@page1` and so on.
 */
export function makePdf(pages, { bookmarks = [], info = '', catalog = '', objects: extra = {} } = {}) {
  const kids = pages.map((_, i) => `@page${i + 1}`).join(' ');
  const objects = {
    catalog: `<< /Type /Catalog /Pages @pages /Outlines @outline ${catalog} >>`,
    pages: `<< /Type /Pages /Count ${pages.length} /Kids [${kids}] /MediaBox [0 0 ${WIDTH} ${HEIGHT}] >>`,
    info: `<< ${info} >>`,
  };
  objects.outline = `<< ${outlineObjects(bookmarks, 'outline', objects)} >>`;
  for (const [name, font] of Object.entries(FONTS)) {
    objects[name] = `<< /Type /Font /Subtype /Type1 /BaseFont /${font} /Encoding /WinAnsiEncoding >>`;
  }
  pages.forEach((page, i) => Object.assign(objects, pageObjects(page, i + 1)));
  Object.assign(objects, extra);

  const numbers = new Map(Object.keys(objects).map((name, i) => [name, i + 1]));
  const link = (source) =>
    source.replace(/@(\w+)/g, (all, name) => (numbers.has(name) ? `${numbers.get(name)} 0 R` : all));
  let file = '%PDF-1.7\n';
  let table = `xref\n0 ${numbers.size + 1}\n0000000000 65535 f \n`;
  for (const [name, body] of Object.entries(objects)) {
    table += `${String(file.length).padStart(10, '0')} 00000 n \n`;
    file += `${numbers.get(name)} 0 obj\n${body.replace(/^[^]*?(?=\nstream\n|$)/, link)}\nendobj\n`;
  }
  const trailer = link(`trailer\n<< /Size ${numbers.size + 1} /Root @catalog /Info @info >>`);
  return Buffer.from(`${file}${table}${trailer}\nstartxref\n${file.length}\n%%EOF\n`, 'latin1');
}
