// The same content in each format. A writer has a function for each place in which its format can hold text.
import { makeEpub, xhtml } from '../support/books.js';
import { makeCompound } from '../support/compound.js';
import { makeDoc } from '../support/doc.js';
import { makeOdf, p } from '../support/odf.js';
import { a, makeDocx, makePptx, w } from '../support/ooxml.js';
import { PIXEL } from '../support/opened.js';
import { itemStreams } from '../support/outlook.js';
import { line, makePdf, text as drawn, unicode } from '../support/pdf.js';
import { makeXlsx, worksheet } from '../support/workbook.js';
import { makeZip } from '../support/zip.js';

const ENTITIES = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;', '\n': '&#10;' };
export const escaped = (text) => text.replace(/[&<>"\n]/g, (char) => ENTITIES[char]);

/** Each text, escaped, in the markup that `wrap` gives it. */
const each = (texts, wrap) => texts.map((text) => wrap(escaped(text))).join('');
const grid = (rows, tag, wrap) => rows.map((row) => `<${tag}>${each(row, wrap)}</${tag}>`).join('');
const column = (texts) => texts.map((text) => [text]);

const webPage = (page) => ({
  paragraphs: (texts) => page(each(texts, (text) => `<p>${text}</p>`)),
  table: (rows) => page(`<table>${grid(rows, 'tr', (text) => `<td>${text}</td>`)}</table>`),
  heading: (text) => page(`<h1>${escaped(text)}</h1>`),
  alt: (text) => page(`<p><img src="https://pictures.example/a.png" alt="${escaped(text)}"/></p>`),
});

const blip = (text) =>
  `<p:nvPicPr><p:cNvPr descr="${escaped(text)}"/></p:nvPicPr><p:blipFill><a:blip r:embed="i"/></p:blipFill>`;
const PICTURE = { links: { i: ['image', '/a.png'] }, files: { 'a.png': PIXEL } };

const docx = {
  paragraphs: (texts) => makeDocx(each(texts, w.p)),
  table: (rows) => makeDocx(`<w:tbl>${grid(rows, 'w:tr', w.tc)}</w:tbl>`),
  heading: (text) => makeDocx(w.styled('H', escaped(text)), { parts: { styles: w.style('H', 'heading 1') } }),
  alt: (text) =>
    makeDocx(
      w.p(
        w.r(`<w:drawing><wp:inline><wp:docPr descr="${escaped(text)}"/><a:graphic><a:graphicData><pic:pic>
          <pic:blipFill><a:blip r:embed="i"/></pic:blipFill></pic:pic></a:graphicData></a:graphic></wp:inline></w:drawing>`),
      ),
      PICTURE,
    ),
};

const pptx = {
  paragraphs: (texts) => makePptx([a.sp(each(texts, a.p))]),
  table: (rows) =>
    makePptx([
      a.frame(`<a:tbl>${grid(rows, 'a:tr', (text) => `<a:tc><a:txBody>${a.p(text)}</a:txBody></a:tc>`)}</a:tbl>`),
    ]),
  heading: (text) => makePptx([a.sp(escaped(text), { ph: 'type="title"' })]),
  alt: (text) => makePptx([{ shapes: `<p:pic>${blip(text)}</p:pic>`, links: PICTURE.links }], { files: PICTURE.files }),
};

const odfTable = (rows, name = 'S') =>
  `<table:table table:name="${escaped(name)}">${grid(rows, 'table:table-row', (text) => `<table:table-cell>${p(text)}</table:table-cell>`)}</table:table>`;
const odfPicture = (text) =>
  `<draw:frame><draw:image xlink:href="a.png"/><svg:desc>${escaped(text)}</svg:desc></draw:frame>`;
const odfSlide = (content) => makeOdf('presentation', `<draw:page>${content}</draw:page>`, { members: PICTURE.files });

const odt = {
  paragraphs: (texts) => makeOdf('text', each(texts, p)),
  table: (rows) => makeOdf('text', odfTable(rows)),
  heading: (text) => makeOdf('text', `<text:h text:outline-level="1">${escaped(text)}</text:h>`),
  alt: (text) => makeOdf('text', p(odfPicture(text)), { members: PICTURE.files }),
};

const odp = {
  paragraphs: (texts) => odfSlide(`<draw:frame><draw:text-box>${each(texts, p)}</draw:text-box></draw:frame>`),
  table: (rows) => odfSlide(`<draw:frame>${odfTable(rows)}</draw:frame>`),
  heading: (text) =>
    odfSlide(`<draw:frame presentation:class="title"><draw:text-box>${p(escaped(text))}</draw:text-box></draw:frame>`),
  alt: (text) => odfSlide(odfPicture(text)),
};

const workbook = (write) => ({
  paragraphs: (texts) => write(column(texts), 'S'),
  table: (rows) => write(rows, 'S'),
  heading: (text) => write([['cell']], text),
});

const xlsx = workbook((rows, name) =>
  makeXlsx({ [escaped(name)]: worksheet(grid(rows, 'row', (text) => `<c t="inlineStr"><is><t>${text}</t></is></c>`)) }),
);

const spreadsheetml = workbook(
  (rows, name) =>
    `<Workbook xmlns="urn:schemas-microsoft-com:office:spreadsheet"><Worksheet ss:Name="${escaped(name)}"><Table>${grid(rows, 'Row', (text) => `<Cell><Data ss:Type="String">${text}</Data></Cell>`)}</Table></Worksheet></Workbook>`,
);

const separated = (rows) => rows.map((row) => row.map((text) => `"${text.replaceAll('"', '""')}"`).join()).join('\n');

const rtfText = (text) => text.replace(/[\\{}]/g, '\\$&').replaceAll('\n', '\\line ');
const rtfRow = (row) =>
  `\\trowd${row.map((_, x) => `\\cellx${2000 * (x + 1)}`).join('')}${row.map((text) => `\\intbl ${rtfText(text)}\\cell`).join('')}\\row\n`;

const LINES_PER_PAGE = 25;
const pdfPages = (texts) =>
  Array.from({ length: Math.ceil(texts.length / LINES_PER_PAGE) }, (_, page) =>
    texts.slice(page * LINES_PER_PAGE, (page + 1) * LINES_PER_PAGE).map((text, y) => drawn(text, 72, 100 + 24 * y)),
  );

function pdfTable(rows) {
  const [width, height] = [560 / rows[0].length, Math.min(20, 660 / rows.length)];
  const [x, y] = [(i) => 20 + i * width, (i) => 100 + i * height];
  return makePdf([
    [
      [...rows, []].map((_, i) => line(x(0), y(i), x(rows[0].length), y(i))),
      [...rows[0], ''].map((_, i) => line(x(i), y(0), x(i), y(rows.length))),
      rows.map((row, i) =>
        row.map((text, k) => drawn(text, x(k + 0.02), y(i + 0.7), { size: Math.min(height / 2, width / 20) })),
      ),
    ],
  ]);
}

const base64 = (text) => Buffer.from(text).toString('base64');
const mail = (body, subject = 'S') => `MIME-Version: 1.0\nSubject: =?utf-8?B?${base64(subject)}?=\n${body}`;
const outlook = (properties) => makeCompound(itemStreams({ 0x37: 'S', 0x1000: 'Body', ...properties }));

/** By file name. `paragraphs` takes texts and `table` rows of them; the others take one text. */
export const WRITERS = {
  'a.html': webPage((body) => `<!doctype html><body>${body}`),
  'a.epub': {
    ...webPage((body) => makeEpub({ 'a.xhtml': xhtml(body) })),
    title: (text) =>
      makeEpub({ 'a.xhtml': xhtml('<p>Body</p>') }, { metadata: `<dc:title>${escaped(text)}</dc:title>` }),
  },
  'a.docx': docx,
  'a.pptx': pptx,
  'a.xlsx': xlsx,
  'a.odt': odt,
  'a.odp': odp,
  'a.ods': workbook((rows, name) => makeOdf('spreadsheet', odfTable(rows, name))),
  'workbook.xml': spreadsheetml,
  'a.csv': { paragraphs: (texts) => separated(column(texts)), table: separated },
  'a.rtf': {
    paragraphs: (texts) => `{\\rtf1 ${texts.map(rtfText).join('\\par\n')}}`,
    table: (rows) => `{\\rtf1 ${rows.map(rtfRow).join('')}}`,
  },
  'a.doc': { paragraphs: (texts) => makeDoc([`${texts.join('\r')}\r`]) },
  'a.pdf': {
    paragraphs: (texts) => makePdf(pdfPages(texts)),
    table: pdfTable,
    note: (text) =>
      makePdf([
        {
          content: drawn('Body', 72, 100),
          entries: `/Annots [<< /Subtype /Text /Rect [72 600 90 620] /Contents ${unicode(text)} >>]`,
        },
      ]),
  },
  'a.txt': { paragraphs: (texts) => texts.join('\n\n') },
  'a.json': { paragraphs: (texts) => JSON.stringify(texts) },
  'a.xml': { paragraphs: (texts) => `<a>${texts.map((text) => `<b><![CDATA[${text}]]></b>`).join('')}</a>` },
  'a.rss': {
    heading: (text) =>
      `<rss version="2.0"><channel><title>Feed</title><item><title>${escaped(text)}</title></item></channel></rss>`,
  },
  'a.ipynb': {
    paragraphs: (texts) =>
      JSON.stringify({
        cells: texts.map((text) => ({ cell_type: 'code', source: 'x', outputs: [{ output_type: 'stream', text }] })),
        nbformat: 4,
      }),
  },
  'a.eml': {
    paragraphs: (texts) => mail(`\n${texts.join('\n\n')}`),
    heading: (text) => mail('\nBody', text),
    member: (text) =>
      mail(
        `Content-Type: multipart/mixed; boundary=b\n\n--b\nContent-Disposition: attachment; filename="=?utf-8?B?${base64(text)}?="\n\nBody\n--b--\n`,
      ),
  },
  'a.msg': {
    paragraphs: (texts) => outlook({ 0x1000: texts.join('\r\n\r\n') }),
    heading: (text) => outlook({ 0x37: text }),
    member: (text) => outlook({ attachments: [{ 0x3707: text, 0x3701: Buffer.from('Body') }] }),
  },
  'a.zip': { member: (text) => makeZip({ [text]: 'Body' }) },
};
