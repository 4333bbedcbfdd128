import { cellName } from '#lib/document/range.js';
import { makeZip } from './zip.js';

const RELATIONSHIPS = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
const NAMESPACES = `xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main" xmlns:r="${RELATIONSHIPS}"`;

/** A relationships part from `{ id: [type, target] }`. */
export const relationships = (links) =>
  `<Relationships>${Object.entries(links)
    .map(([id, [type, target]]) => {
      const mode = type === 'hyperlink' ? ' TargetMode="External"' : '';
      return `<Relationship Id="${id}" Type="${RELATIONSHIPS}/${type}" Target="${target}"${mode}/>`;
    })
    .join('')}</Relationships>`;

/** Style 1 is bold. The styles from 2 on have the number formats given, each a code or a built-in number. */
function stylesOf(formats) {
  const ids = formats.map((format, i) => (typeof format === 'number' ? format : 200 + i));
  const codes = formats.map((format, i) =>
    typeof format === 'number' ? '' : `<numFmt numFmtId="${ids[i]}" formatCode="${format.replaceAll('"', '&quot;')}"/>`,
  );
  return `<styleSheet><numFmts>${codes.join('')}</numFmts>
    <fonts><font><sz val="11"/></font><font><b/><sz val="11"/></font></fonts>
    <cellXfs><xf fontId="0"/><xf fontId="1"/>${ids.map((id) => `<xf numFmtId="${id}" fontId="0"/>`).join('')}</cellXfs>
    </styleSheet>`;
}

/** `<row>` elements from arrays of numbers and texts. An empty text is no cell, and one that starts with `*` is bold. */
export const rowsXml = (rows) =>
  rows
    .map((row, y) => {
      const cells = row.map((value, x) => {
        if (typeof value === 'number') return `<c r="${cellName(y, x)}"><v>${value}</v></c>`;
        const [style, text] = value.startsWith('*') ? [1, value.slice(1)] : [0, value];
        return text && `<c r="${cellName(y, x)}" s="${style}" t="inlineStr"><is><t>${text}</t></is></c>`;
      });
      return `<row r="${y + 1}">${cells.join('')}</row>`;
    })
    .join('');

export const worksheet = (rows, tail = '', head = '') =>
  `<worksheet ${NAMESPACES}>${head}<sheetData>${rows}</sheetData>${tail}</worksheet>`;

export const merged = (...ranges) =>
  `<mergeCells>${ranges.map((ref) => `<mergeCell ref="${ref}"/>`).join('')}</mergeCells>`;

/** An XLSX file from `{ name: worksheet XML }`. The sheets are the members `xl/sheet1.xml` and so on. */
export function makeXlsx(
  sheets,
  { formats = [], strings = [], hidden = [], settings = '', links = {}, members = {} } = {},
) {
  const names = Object.keys(sheets);
  const listed = names.map(
    (name, i) => `<sheet name="${name}" r:id="s${i}"${hidden.includes(name) ? ' state="hidden"' : ''}/>`,
  );
  return makeZip({
    '_rels/.rels': relationships({ main: ['officeDocument', 'xl/workbook.xml'] }),
    'xl/workbook.xml': `<workbook ${NAMESPACES}>${settings}<sheets>${listed.join('')}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': relationships({
      ...Object.fromEntries(names.map((_, i) => [`s${i}`, ['worksheet', `sheet${i + 1}.xml`]])),
      styles: ['styles', 'styles.xml'],
      strings: ['sharedStrings', 'strings.xml'],
      ...links,
    }),
    'xl/styles.xml': stylesOf(formats),
    'xl/strings.xml': `<sst>${strings.map((item) => `<si>${item}</si>`).join('')}</sst>`,
    ...Object.fromEntries(names.map((name, i) => [`xl/sheet${i + 1}.xml`, sheets[name]])),
    ...members,
  });
}

/** Markdown's lines, less the empty ones and the rules under table headers. An empty string marks each table's end. */
export const outlineOf = (markdown) =>
  markdown
    .split('\n')
    .filter((line, i, all) => (line ? !line.startsWith('| ---') : all[i - 1]?.startsWith('|') && i < all.length - 1));

/** Little-endian fields: `[size, value]` for an integer, `[value]` for a double, or bytes. */
export const packed = (...fields) =>
  Buffer.concat(
    fields.map((field) => {
      if (!Array.isArray(field)) return Buffer.from(field);
      if (field.length === 1) return Buffer.from(Float64Array.from(field).buffer);
      const bytes = Buffer.alloc(field[0]);
      bytes.writeUIntLE(field[1], 0, Math.min(field[0], 6));
      return bytes;
    }),
  );
