import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { convert, failure, markdownOf } from '../../support/convert.js';
import { picturesOf, PIXEL } from '../../support/opened.js';

const notebook = (...cells) => JSON.stringify({ cells, metadata: { language_info: { name: 'python' } } });
const running = (...outputs) => notebook({ cell_type: 'code', source: [], outputs });
const result = (data) => ({ output_type: 'execute_result', data: { 'text/plain': 'plain', ...data } });
const stream = (text) => ({ output_type: 'stream', text });
const printed = (text) => `\`\`\`output\n${text}\n\`\`\``;
const prose = (source, attachments) => ({ cell_type: 'markdown', source, attachments });

const cases = [
  [
    'reads prose, code and raw cells',
    notebook(prose(['# A\n', '$x_1$']), { cell_type: 'code', source: 'f()' }, { cell_type: 'raw', source: 'r' }),
    '# A\n\n$x_1$\n\n```python\nf()\n```\n\n```\nr\n```',
  ],
  [
    'keeps each cell’s notes apart',
    notebook(prose('a[^n]\n\n[^n]: b'), prose('c[^n]\n\n[^n]: d')),
    'a[^cell1-1]\n\n[^cell1-1]: b\n\nc[^cell2-1]\n\n[^cell2-1]: d',
  ],
  [
    'joins a stream and keeps a progress bar’s end',
    running(stream(['1%\r', '50%\r']), stream('100%\r\ndone\n')),
    printed('100%\ndone'),
  ],
  [
    'shows an error without colours',
    running({ output_type: 'error', ename: 'E', traceback: ['\x1b[31mE\x1b[0m', 'at f'] }),
    printed('E\nat f'),
  ],
  [
    'prefers a table',
    running(result({ 'text/html': '<table><tr><th>a<th>b<tr><td>1<td>2</table>' })),
    '| a | b |\n| --- | --- |\n| 1 | 2 |',
  ],
  ['prefers a formula', running(result({ 'text/latex': '$\\displaystyle x^2$' })), '$$x^2$$'],
  ['shows JSON', running(result({ 'application/json': { a: [1] } })), '```json\n{"a": [1]}\n```'],
  ['passes over HTML that is all script', running(result({ 'text/html': '<script>x()</script>' })), printed('plain')],
  [
    'reads format 3',
    JSON.stringify({
      worksheets: [
        {
          cells: [
            { cell_type: 'heading', level: 1, source: 'A' },
            { cell_type: 'code', language: 'r', input: '1', outputs: [{ output_type: 'pyout', text: '2' }] },
          ],
        },
      ],
    }),
    `# A\n\n\`\`\`r\n1\n\`\`\`\n\n${printed('2')}`,
  ],
];
for (const [name, json, expected] of cases) {
  test(name, async () => assert.is(await markdownOf('a.ipynb', json), `${expected}\n`));
}

test('serves plots, attachments and inline pictures', async () => {
  const png = { 'image/png': PIXEL.toString('base64') };
  const json = notebook(
    { cell_type: 'code', source: '', outputs: [result(png)] },
    prose(`![a](attachment:a%20b.png)\n\n![b](data:image/png;base64,${png['image/png']})`, { 'a b.png': png }),
  );
  assert.equal(
    (await picturesOf('a.ipynb', json)).map(({ bytes }) => bytes),
    [PIXEL, PIXEL, PIXEL],
  );
});

test('names interactive output', async () => {
  const { diagnostics } = await convert('a.ipynb', running(result({ 'application/vnd.plotly.v1+json': {} })));
  assert.match(diagnostics[0].message, 'plotly');
});

for (const [json, code] of [
  ['{"cells": [', 'invalid_json'],
  ['{"a": 1}', 'not_notebook'],
]) {
  test(`refuses with ${code}`, async () => assert.is((await failure(convert('a.ipynb', json))).code, code));
}

test.run();
