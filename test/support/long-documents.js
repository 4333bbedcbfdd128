// Longer documents whose content the tests know.
import { cellName } from '#lib/document/range.js';
import { line, makePdf, text, textLines } from './pdf.js';
import { makeXlsx, rowsXml, worksheet } from './workbook.js';

const FILLER = 'Each morning the keeper walks the length of the sea wall and writes down the state of the gates.';
const filler = (lines, y) => textLines(Array(lines).fill(FILLER), 72, y);

function ruledTable(rows, y) {
  const [edges, bottom] = [[72, 222, 372, 522], y + rows.length * 20];
  return [
    [...rows, []].map((_, i) => line(72, y + i * 20, 522, y + i * 20)),
    edges.map((x) => line(x, y, x, bottom)),
    rows.map((row, i) => row.map((cell, x) => text(cell, edges[x] + 6, y + i * 20 + 14))),
  ];
}

/** A manual whose chapter N starts on page 10 N - 9. Page 13 has a fact, and page 22 a table. Page 5 is printed as 1. */
export function manualPdf(pageCount = 40) {
  const titles = ['Tides', 'Sluices', 'Lanterns', 'Moorings'];
  const title = (i) => titles[i] ?? `Appendix ${i}`;
  const extras = {
    13: text('The spare key of the northern sluice hangs behind the barometer.', 72, 400),
    22: ruledTable(
      [
        ['Lamp', 'Fuel', 'Hours'],
        ['Argand', 'colza', '14'],
        ['Mantle', 'kerosene', '22'],
        ['Arc', 'carbon', '6'],
      ],
      400,
    ),
  };
  const pages = Array.from({ length: pageCount }, (_, i) => [
    i % 10 === 0 ? text(title(i / 10), 72, 110, { size: 20, font: 'bold' }) : [],
    filler(8 + (i % 5), 140),
    extras[i + 1] ?? [],
  ]);
  const bookmarks = Array.from({ length: Math.ceil(pageCount / 10) }, (_, i) => ({
    title: title(i),
    page: 10 * i + 1,
  }));
  return makePdf(pages, {
    bookmarks,
    info: '/Title (Harbour manual)',
    catalog: '/PageLabels << /Nums [0 << /S /r >> 4 << /S /D >>] >>',
  });
}

export const orderRows = (count) => [
  ['Order', 'Vessel', 'Tonnes'],
  ...Array.from({ length: count }, (_, i) => [`N${i + 1}`, `Boat ${i % 97}`, i + 0.25]),
];

const sheet = (rows) =>
  worksheet(rowsXml(rows), '', `<dimension ref="A1:${cellName(rows.length - 1, rows[0].length - 1)}"/>`);

export const ledger = (count = 20_000) =>
  makeXlsx(
    {
      Orders: sheet(orderRows(count)),
      Rates: sheet([
        ['Berth', 'Fee'],
        ['Inner', 12],
        ['Outer', 7.5],
      ]),
      _Notes: sheet([
        ['Who', 'What'],
        ['Pilot', 'secret'],
      ]),
    },
    { hidden: ['_Notes'] },
  );
