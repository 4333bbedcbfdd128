// Large inputs, with the markup that real programs write around their text. `size` 1 is the benchmark's size.
import { line, makePdf, text, textLines } from '../support/pdf.js';
import { seeded } from '../support/random.js';
import { makeCompound } from '../support/compound.js';
import { itemStreams } from '../support/outlook.js';
import { packed, relationships as namedRelationships } from '../support/workbook.js';
import { makeZip } from '../support/zip.js';

const WORDS =
  `the of and to in harbour tide vessel cargo berth pilot channel weather season report annual increase measured between
  against several northern station average district council proposal maintenance structure following recorded`.split(
    /\s+/,
  );
const random = seeded(1);
const words = (low, high) => random.list(low, high, () => random.pick(WORDS)).join(' ');
const title = () => words(2, 5).replace(/^./, (letter) => letter.toUpperCase());
const sentence = () => `${title()} ${words(6, 16)}.`;
const times = (count, make) => Array.from({ length: Math.round(count) }, (_, i) => make(i));
const each = (count, make) => times(count, make).join('');

const OPEN_XML = 'http://schemas.openxmlformats.org';
const RELATIONSHIP = `${OPEN_XML}/officeDocument/2006/relationships`;
const relationships = (links) =>
  `<Relationships xmlns="${OPEN_XML}/package/2006/relationships">${links
    .map(([type, target], i) => `<Relationship Id="rId${i}" Type="${RELATIONSHIP}/${type}" Target="${target}"/>`)
    .join('')}</Relationships>`;

function officePackage(main, type, related, parts) {
  const types = `<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/><Default Extension="xml" ContentType="application/xml"/><Override PartName="/${main}" ContentType="application/vnd.openxmlformats-officedocument.${type}.main+xml"/>`;
  return makeZip({
    '[Content_Types].xml': `<Types xmlns="${OPEN_XML}/package/2006/content-types">${types}</Types>`,
    '_rels/.rels': relationships([['officeDocument', main]]),
    [main.replace(/\/(.*)/, '/_rels/$1.rels')]: relationships(related),
    ...parts,
  });
}

function docx(size) {
  const run = (value, style = '') =>
    `<w:r w:rsidRPr="00A1B2C3"><w:rPr>${style}<w:lang w:val="en-GB"/></w:rPr><w:t xml:space="preserve">${value} </w:t></w:r>`;
  const paragraph = (runs, style = '<w:spacing w:after="120"/>') =>
    `<w:p w:rsidR="00A1B2C3"><w:pPr>${style}</w:pPr>${runs}</w:p>`;
  const cell = () => `<w:tc><w:tcPr><w:tcW w:w="2000" w:type="dxa"/></w:tcPr>${paragraph(run(words(1, 3)))}</w:tc>`;
  const section = () =>
    paragraph(run(title()), '<w:pStyle w:val="Heading1"/>') +
    each(8, () => paragraph(run(sentence()) + run(words(1, 3), '<w:b/>') + run(sentence()))) +
    `<w:tbl><w:tblGrid>${each(4, () => '<w:gridCol w:w="2000"/>')}</w:tblGrid>${each(5, () => `<w:tr>${each(4, cell)}</w:tr>`)}</w:tbl>`;
  const w = `xmlns:w="${OPEN_XML}/wordprocessingml/2006/main"`;
  return officePackage('word/document.xml', 'wordprocessingml.document', [['styles', 'styles.xml']], {
    'word/document.xml': `<w:document ${w}><w:body>${each(1000 * size, section)}</w:body></w:document>`,
    'word/styles.xml': `<w:styles ${w}><w:style w:type="paragraph" w:styleId="Heading1"><w:name w:val="heading 1"/></w:style></w:styles>`,
  });
}

function pptx(size) {
  const names = `xmlns:a="${OPEN_XML}/drawingml/2006/main" xmlns:p="${OPEN_XML}/presentationml/2006/main" xmlns:r="${RELATIONSHIP}"`;
  const bullet = (value, level) =>
    `<a:p><a:pPr lvl="${level}"><a:buChar char="•"/></a:pPr><a:r><a:rPr lang="en-GB" dirty="0"/><a:t>${value}</a:t></a:r></a:p>`;
  const shape = (id, type, body) =>
    `<p:sp><p:nvSpPr><p:cNvPr id="${id}" name="Shape ${id}"/><p:cNvSpPr><a:spLocks noGrp="1"/></p:cNvSpPr><p:nvPr><p:ph type="${type}"/></p:nvPr></p:nvSpPr><p:spPr><a:xfrm><a:off x="457200" y="${id * 500_000}"/><a:ext cx="8229600" cy="400000"/></a:xfrm></p:spPr><p:txBody><a:bodyPr/><a:lstStyle/>${body}</p:txBody></p:sp>`;
  const slide = () =>
    `<p:sld ${names}><p:cSld><p:spTree>${shape(1, 'title', `<a:p><a:r><a:t>${title()}</a:t></a:r></a:p>`)}${each(
      2,
      (i) =>
        shape(
          2 + i,
          'body',
          each(6, (n) => bullet(sentence(), n % 2)),
        ),
    )}</p:spTree></p:cSld></p:sld>`;
  const slides = times(600 * size, (i) => `slides/slide${i}.xml`);
  return officePackage(
    'ppt/presentation.xml',
    'presentationml.presentation',
    slides.map((name) => ['slide', name]),
    {
      'ppt/presentation.xml': `<p:presentation ${names}><p:sldIdLst>${each(slides.length, (i) => `<p:sldId id="${256 + i}" r:id="rId${i}"/>`)}</p:sldIdLst></p:presentation>`,
      ...Object.fromEntries(slides.map((name) => [`ppt/${name}`, slide()])),
    },
  );
}

const COLUMNS = ['Order', 'Vessel', 'Port', 'Date', 'Crates', 'Tonnes', 'Fee', 'Note'];

function xlsx(size) {
  const strings = [...COLUMNS, ...times(2000, () => words(1, 3))];
  const shared = (index) => `t="s"><v>${index}`;
  const anyText = () => shared(random.int(COLUMNS.length, strings.length - 1));
  const cells = (y) =>
    y === 0
      ? COLUMNS.map((_, x) => shared(x))
      : [
          `><v>${y}`,
          anyText(),
          anyText(),
          `s="1"><v>${45_000 + (y % 700)}`,
          `><v>${random.int(1, 900)}`,
          `><v>${random.int(1, 99_999) / 100}`,
          `s="2"><v>${random.int(1, 999_999) / 100}`,
          anyText(),
        ];
  const row = (y) =>
    `<row r="${y + 1}">${cells(y)
      .map((cell, x) => `<c r="${'ABCDEFGH'[x]}${y + 1}" ${cell}</v></c>`)
      .join('')}</row>`;
  const names = `xmlns="${OPEN_XML}/spreadsheetml/2006/main" xmlns:r="${RELATIONSHIP}"`;
  const sheet = (rows) =>
    `<worksheet ${names}><dimension ref="A1:H${rows + 1}"/><sheetData>${each(rows + 1, row)}</sheetData></worksheet>`;
  const related = [
    ['worksheet', 'worksheets/sheet1.xml'],
    ['worksheet', 'worksheets/sheet2.xml'],
    ['sharedStrings', 'sharedStrings.xml'],
    ['styles', 'styles.xml'],
  ];
  return officePackage('xl/workbook.xml', 'spreadsheetml.sheet', related, {
    'xl/workbook.xml': `<workbook ${names}><sheets><sheet name="Orders" sheetId="1" r:id="rId0"/><sheet name="Summary" sheetId="2" r:id="rId1"/></sheets></workbook>`,
    'xl/worksheets/sheet1.xml': sheet(20_000 * size),
    'xl/worksheets/sheet2.xml': sheet(10),
    'xl/sharedStrings.xml': `<sst ${names}>${strings.map((value) => `<si><t>${value}</t></si>`).join('')}</sst>`,
    'xl/styles.xml': `<styleSheet ${names}><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/><xf numFmtId="4"/></cellXfs></styleSheet>`,
  });
}

const record = (i) => [
  i,
  words(1, 2),
  words(1, 1),
  `2024-0${1 + (i % 9)}-1${i % 10}`,
  random.int(1, 900),
  random.int(1, 99_999) / 100,
  random.int(1, 999),
  words(1, 3),
];
const csv = (size) => `${COLUMNS.join()}\n${each(200_000 * size, (i) => `${record(i).join()}\n`)}`;

const article = (sections) =>
  each(sections, () => {
    const paragraph = () =>
      `<p class="body">${sentence()} <em>${words(1, 3)}</em> <a href="https://example.org/${random.int(1, 999)}">${words(1, 3)}</a> ${sentence()}</p>\n`;
    return `<div class="section"><h2>${title()}</h2>${each(6, paragraph)}<ul>${each(4, () => `<li>${sentence()}</li>`)}</ul><table>${each(4, () => `<tr>${each(3, () => `<td>${words(1, 2)}</td>`)}</tr>`)}</table></div>`;
  });

function epub(size) {
  const count = 60 * size;
  const chapter = () =>
    `<?xml version="1.0"?><html xmlns="http://www.w3.org/1999/xhtml"><head><title>c</title></head><body><h1>${title()}</h1>${article(15)}</body></html>`;
  return makeZip({
    mimetype: 'application/epub+zip',
    'META-INF/container.xml':
      '<container xmlns="urn:oasis:names:tc:opendocument:xmlns:container"><rootfiles><rootfile full-path="book.opf" media-type="application/oebps-package+xml"/></rootfiles></container>',
    'book.opf': `<package xmlns="http://www.idpf.org/2007/opf" version="3.0"><metadata/><manifest>${each(count, (i) => `<item id="c${i}" href="c${i}.xhtml" media-type="application/xhtml+xml"/>`)}</manifest><spine>${each(count, (i) => `<itemref idref="c${i}"/>`)}</spine></package>`,
    ...Object.fromEntries(times(count, (i) => [`c${i}.xhtml`, chapter()])),
  });
}

const page = () => [
  text(title(), 72, 90, { size: 16, font: 'bold' }),
  times(3, (i) =>
    textLines(
      times(10, () => words(11, 12)),
      72,
      120 + i * 140,
    ),
  ),
  times(7, (y) => [
    line(72, 560 + y * 20, 522, 560 + y * 20),
    y < 6 ? times(3, (x) => text(words(1, 2), 78 + x * 150, 574 + y * 20)) : [],
  ]),
];

function xlsb(size) {
  const varying = (value) => Buffer.from(value < 128 ? [value] : [(value & 127) | 128, value >> 7]);
  const binary = (type, ...fields) => packed(varying(type), varying(packed(...fields).length), ...fields);
  const string = (value) => packed([4, value.length], Buffer.from(value, 'utf16le'));
  const cell = (value, x) =>
    typeof value === 'number' ? binary(5, [4, x], [4, 0], [value]) : binary(6, [4, x], [4, 0], string(value));
  const row = (y) => packed(binary(0, [4, y], [12, 0]), ...(y ? record(y) : COLUMNS).map(cell));
  return makeZip({
    'xl/workbook.bin': binary(156, [8, 0], string('s'), string('Orders')),
    'xl/_rels/workbook.bin.rels': namedRelationships({ s: ['worksheet', 'sheet.bin'] }),
    'xl/sheet.bin': Buffer.concat([...times(20_000 * size, row), binary(130)]),
  });
}

function excel2003(size) {
  const cell = (value) =>
    `<Cell><Data ss:Type="${typeof value === 'number' ? 'Number' : 'String'}">${value}</Data></Cell>`;
  const rows = each(20_000 * size, (y) => `<Row>${(y ? record(y) : COLUMNS).map(cell).join('')}</Row>`);
  const space = 'urn:schemas-microsoft-com:office:spreadsheet';
  return `<Workbook xmlns="${space}" xmlns:ss="${space}"><Worksheet ss:Name="Orders"><Table>${rows}</Table></Worksheet></Workbook>`;
}

const html = (size) => `<!DOCTYPE html><title>Report</title>${article(330 * size)}`;
const md = (size) =>
  each(1000 * size, () => `## ${title()}\n\n${each(5, () => `${sentence()} *${words(1, 2)}* ${sentence()}\n\n`)}`);

function ipynb(size) {
  const outputs = () => [{ output_type: 'stream', name: 'stdout', text: [sentence()] }];
  const pair = (i) => [
    { cell_type: 'markdown', source: [md(0.001)] },
    { cell_type: 'code', source: [`print(tides[${i}])`], outputs: outputs() },
  ];
  return JSON.stringify({ cells: times(1000 * size, pair).flat(), metadata: {}, nbformat: 4 });
}

const MAIL_HEAD = 'From: a@example.org\r\nSubject: Report\r\nMIME-Version: 1.0\r\nContent-Type: text/html\r\n\r\n';
const [MSG_SUBJECT, MSG_HTML] = [0x37, 0x1013];

export const GENERATORS = {
  pdf: (size) => makePdf(times(Math.max(1, 300 * size), page)),
  docx,
  pptx,
  xlsx,
  csv,
  epub,
  html,
  md,
  txt: (size) => each(10_000 * size, () => `${sentence()}\n${sentence()}\n\n`),
  json: (size) =>
    JSON.stringify(times(20_000 * size, (i) => Object.fromEntries(record(i).map((value, x) => [COLUMNS[x], value])))),
  xlsb,
  '2003.xml': excel2003,
  xml: (size) =>
    `<orders>${each(
      20_000 * size,
      (i) =>
        `<order>${record(i)
          .map((value, x) => `<${COLUMNS[x]}>${value}</${COLUMNS[x]}>`)
          .join('')}</order>\n`,
    )}</orders>`,
  ipynb,
  eml: (size) => MAIL_HEAD + html(size),
  msg: (size) => makeCompound(itemStreams({ [MSG_SUBJECT]: 'Report', [MSG_HTML]: Buffer.from(html(size)) })),
  zip: (size) => makeZip(Object.fromEntries(times(100 * size, (i) => [`${i}.docx`, docx(0.002)]))),
};
