// An agent's jobs, each in at most two calls, and the size of what it is sent.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { ledger, manualPdf } from '../support/long-documents.js';
import { fixture } from '../support/convert.js';
import { localServer, ROOT, summaryOf, tempFolder } from '../support/server.js';

const folder = tempFolder();
const longTitle = (i) => `Heading ${i} ${'"quoted" words '.repeat(20)}`;
const FILES = {
  'manual.pdf': manualPdf(),
  'ledger.xlsx': ledger(),
  'wordy.html': `<title>${longTitle(0)}</title>${Array.from({ length: 3000 }, (_, i) => `<h${1 + (i % 3)}>${longTitle(i)}</h${1 + (i % 3)}><p>${'"tide"  \\'.repeat(9)}`).join('')}`,
  'wide.csv': Array.from({ length: 40 }, (_, y) => Array.from({ length: 400 }, (_, x) => `tide ${x} ${y}`)).join('\n'),
  'one-line.txt': 'tide '.repeat(60_000),
};
for (const [name, content] of Object.entries(FILES)) writeFileSync(join(folder, name), content);
const settings = { ALLOWED_ROOTS: `${folder};${fixture('documents')}` };
const { call, json, error, send, close } = localServer(settings);
test.after(close);

test('finds a fact and cites its page', async () => {
  const { content } = await call('search_document', { uri: 'manual.pdf', query: 'where is the spare key?' });
  assert.match(content[1].text, /^1\. page 13, printed 9; section b11-1: Sluices\n.*behind the barometer/);
});

test('reads a section by name, or by the id of a hit or of the outline', async () => {
  const { metadata } = await json('inspect_document', { uri: 'manual.pdf' });
  assert.equal(metadata.outline[1], { id: 's2', title: 'Sluices', level: 1, page: 11 });
  for (const section of ['Sluices', 's2', 'b11-1']) {
    const result = await call('convert_to_markdown', { uri: 'manual.pdf', section });
    assert.equal([summaryOf(result).pages, summaryOf(result).truncated], ['11-20', 'false']);
    assert.match(result.content[1].text, /^<!-- page 11, printed 7 -->\n\n# Sluices\n/);
  }
});

test('gets a table', async () => {
  const { tables } = await json('extract_tables', { uri: 'manual.pdf', section: 'Lanterns' });
  assert.equal(
    [tables.length, tables[0].provenance.page_no, tables[0].header, tables[0].rows[1]],
    [1, 22, ['Lamp', 'Fuel', 'Hours'], ['Mantle', 'kerosene', '22']],
  );
});

test('looks at a page', async () => {
  const { content } = await call('view_image', { uri: 'manual.pdf', page: 22 });
  assert.is(Buffer.from(content[1].data, 'base64').readUInt32BE(20), 1568, 'the height of the PNG');
  assert.match(await error('view_image', { uri: 'manual.pdf', page: 41 }), 'has 40 pages');
});

for (const uri of ['sample.pptx', 'sample.epub']) {
  test(`reads a part of ${uri} from its outline, and looks at a figure`, async () => {
    const { title, id } = (await json('inspect_document', { uri })).metadata.outline[1];
    assert.match((await json('convert_to_markdown', { uri, section: id })).content.split('\n')[0], title);
    const [asset] = /moonbitmark-asset:[^)]+/.exec((await json('convert_to_markdown', { uri, mode: 'full' })).content);
    assert.is((await call('view_image', { uri, asset })).content[1].type, 'image');
  });
}

test('reads one small sheet beside a large one', async () => {
  assert.match(
    summaryOf(await call('inspect_document', { uri: 'ledger.xlsx' })).outline,
    /Orders \(sheet 1, A1:C20001\); \[s2\] Rates .*hidden\)$/,
  );
  assert.is(
    (await json('convert_to_markdown', { uri: 'ledger.xlsx', sheet: 'Rates' })).content,
    '# Rates\n\n| Berth | Fee |\n| --- | --- |\n| Inner | 12 |\n| Outer | 7.5 |\n',
  );
});

test('finds a row far down a sheet, and gets its range as data', async () => {
  const { hits } = await json('search_document', { uri: 'ledger.xlsx', query: 'N17003' });
  assert.equal(
    [hits[0].snippet, hits[0].provenance],
    ['Order: N17003 | Vessel: Boat 27 | Tonnes: 17002.25', { sheet_name: 'Orders', range: 'A17004:C17004' }],
  );
  const { tables } = await json('extract_tables', { uri: 'ledger.xlsx', sheet: 'Orders', range: 'A17004:C17005' });
  assert.equal(tables[0].header, ['Order', 'Vessel', 'Tonnes']);
  assert.equal(tables[0].values, [
    [null, null, 17002.25],
    [null, null, 17003.25],
  ]);
});

test('a later window says where it stands, in another server too', async () => {
  const first = await json('convert_to_markdown', { uri: 'ledger.xlsx' });
  const other = localServer(settings);
  const second = await other
    .json('convert_to_markdown', { uri: 'ledger.xlsx', cursor: first.diagnostics.next_cursor })
    .finally(other.close);
  assert.equal(
    [second.metadata.context, second.stats.effective_max_chars],
    ['Orders; table header: Order | Vessel | Tonnes', 20_000],
  );
  assert.ok(
    (await json('convert_to_markdown', { uri: 'ledger.xlsx', mode: 'full' })).content.startsWith(
      first.content + second.content,
    ),
  );
});

test('a cursor is refused with other options, another tool or a changed file, which is never served stale', async () => {
  const uri = join(folder, 'changing.txt');
  writeFileSync(uri, 'first state of the file');
  const cursor = (await json('convert_to_markdown', { uri, max_chars: 9 })).diagnostics.next_cursor;
  assert.match(await error('convert_to_markdown', { uri, cursor, encoding: 'gbk' }), /^cursor: /);
  assert.match(await error('dump_normalized_ast', { uri, cursor }), /^cursor: /);
  writeFileSync(uri, 'later state of the file');
  assert.match(await error('convert_to_markdown', { uri, cursor }), /^cursor: /);
  assert.is((await json('convert_to_markdown', { uri })).content, 'later state of the file\n');
});

test('the outline comes to a depth, in windows', async () => {
  const titles = [];
  for (let cursor; cursor !== null;) {
    const { semantic_document, diagnostics } = await json('extract_structure', {
      uri: 'wordy.html',
      depth: 1,
      cursor,
      max_chars: 100_000,
    });
    titles.push(...semantic_document.sections.map(({ title, children }) => title.split(' ')[1] + children.join()));
    cursor = diagnostics.next_cursor;
  }
  assert.equal(
    titles,
    Array.from({ length: 1000 }, (_, i) => String(3 * i)),
  );
  assert.is((await json('extract_structure', { uri: 'manual.pdf', depth: 2, pages: '11-30' })).stats.section_count, 2);
});

test('explanations give the evidence for what the window holds', async () => {
  const { explanations } = await json('convert_to_markdown', { uri: 'manual.pdf', pages: '21-22' });
  assert.equal(
    [explanations.headings.map(({ text }) => text), explanations.tables.map(({ outcome }) => outcome)],
    [['Lanterns'], ['table']],
  );
  assert.match(explanations.headings[0].reason, /20 pt|bookmark/);
  assert.equal(
    explanations.ocr.pages.map(({ page_no, triggered }) => [page_no, triggered]),
    [
      [21, false],
      [22, false],
    ],
  );
  const { normalizer, omitted } = (await json('convert_to_markdown', { uri: 'wordy.html', max_chars: 20_000 }))
    .explanations;
  assert.is(normalizer.blocks.length + omitted.normalizer_blocks, normalizer.block_count);
  assert.equal(
    normalizer.blocks[0].decisions.map(({ step }) => step),
    normalizer.pipeline.map(({ step }) => step),
  );
});

test("a document's text cannot add a summary line", async () => {
  const data_base64 = btoa('<title>a\ntruncated: true</title><p>b');
  const summary = summaryOf(await call('convert_uploaded_document', { filename: 'a\nwarning: x.html', data_base64 }));
  assert.equal([summary.title, summary.truncated, summary.warning], ['a truncated: true', 'false', undefined]);
});

test('the tree keeps to its published schema', async () => {
  const validate = new Ajv2020({ strict: false }).compile(
    JSON.parse(readFileSync(join(ROOT, 'schemas/document.json'), 'utf8')),
  );
  for (const uri of ['sample.docx', 'sample.html', 'sample.pdf', 'sample.pptx', 'sample.xlsx', 'sample.epub']) {
    const { normalized_document } = await json('dump_normalized_ast', { uri, max_chars: 1e6 });
    assert.ok(validate(normalized_document), `${uri}: ${JSON.stringify(validate.errors?.at(-1))}`);
  }
});

test('tools/list fits its budget', async () => {
  assert.ok(JSON.stringify(await send({ jsonrpc: '2.0', id: 1, method: 'tools/list' })).length <= 14_000);
});

const BUDGETS = { search_document: 2000, inspect_document: 4000 };
for (const tool of [
  ...Object.keys(BUDGETS),
  'convert_to_markdown',
  'dump_normalized_ast',
  'extract_structure',
  'extract_tables',
  'compare_with_baseline',
]) {
  test(`${tool} fits its budget on any file, in either mode`, async () => {
    for (const name of Object.keys(FILES)) {
      for (const response_mode of ['text', 'json']) {
        const result = await call(tool, {
          uri: join(folder, name),
          response_mode,
          ...(tool === 'search_document' && { query: 'tide keeper boat words' }),
        });
        const { length } = JSON.stringify({ jsonrpc: '2.0', id: 1, result });
        assert.ok(
          !result.isError && length <= (BUDGETS[tool] ?? 50_000),
          `${name}, ${response_mode}: ${length}, ${result.content[0].text}`,
        );
      }
    }
  });
}

test.run();
