import { readFileSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { convert, fixture, markdownOf } from '../../support/convert.js';
import { outlineOf } from '../../support/workbook.js';

/** One workbook, saved in each format. */
const samples = [
  ['xlsx', 'sample.xlsx', 'A1:G7'],
  ['xls', 'sample.xls', 'A1:G7'],
  ['xlsb', 'sample.xlsb', 'A1:G7'],
  ['ods', 'sample.ods', 'about 7 rows'],
  ['spreadsheetml', 'spreadsheet-2003.xml', '7 rows'],
];

const SHARED_LINES = [
  '# Harvest',
  '| Crop | Plot | Plot | Result | Result |',
  '| [Pears](https://example.com/pears) | 00742 | 1250.5 | 18.4% | $2,750.50 |',
  '| Plums[^s1-A6] | 00009 | 300 | 3.1% | $96.00 |',
  '| Total | | 1550.5 | | $2,846.50 |',
  '[^s1-A6]: **Comment by Auditor:** Weighed after the hail.',
  '| 02.10.2024 | FALSE | #DIV/0! |',
  '| 16.10.2024 | TRUE | 1234567890123 |',
  '| groß | 李子 |',
  'Source: the weighing book.',
];

async function opened(format, file) {
  const { open } = await import(`#lib/adapters/${format}/index.js`);
  return open({ bytes: readFileSync(fixture(`documents/${file}`)), name: file }, { options: {}, warn() {} });
}

for (const [format, file, size] of samples) {
  test(`${format} shows cells as displayed, with merges, links and comments`, async () => {
    const lines = outlineOf(await markdownOf(`documents/${file}`));
    assert.equal(
      SHARED_LINES.filter((line) => !lines.includes(line)),
      [],
    );
  });

  test(`${format} reads a hidden sheet only when it is named`, async () => {
    const { markdown, diagnostics } = await convert(`documents/${file}`);
    assert.not.match(markdown, 'Grade');
    assert.ok(diagnostics.some(({ message }) => message.includes('Rates')));
    assert.match(await markdownOf(`documents/${file}`, undefined, { sheet: 'Rates' }), '| A | 1.5 |');
  });

  test(`${format} lists its sheets with their sizes`, async () => {
    assert.equal((await (await opened(format, file)).outline())[1], { title: 'Pickings', level: 1, part: 1, size });
  });
}

for (const [format, file] of samples.filter(([name]) => ['xlsx', 'xls', 'ods'].includes(name))) {
  test(`${format} keeps the title, superscripts, text boxes and pictures`, async () => {
    const { markdown, title } = await convert(`documents/${file}`);
    assert.is(title, 'Orchard accounts');
    for (const text of ['## Orchard harvest', 'm<sup>2</sup>', 'Prices exclude delivery.']) {
      assert.match(markdown, text);
    }
    const picture = await (await opened(format, file)).asset(/asset:\/\/([^)]+)/.exec(markdown)[1]);
    assert.is(Buffer.from(picture.bytes).toString('latin1', 1, 4), 'PNG');
  });
}

test.run();
