import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { ConversionError, convert } from '#lib/index.js';
import { converter, failure, fixture, source } from './support/convert.js';
import { ledger, orderRows } from './support/long-documents.js';
import { tempFolder } from './support/server.js';
import { makeCompound } from './support/compound.js';

const TIDES = fixture('conformance/files/tides.md');

test('converts a path, a file URL or bytes', async () => {
  const path = join(tempFolder(), 'é 100% #1.html');
  const bytes = Buffer.from('<!DOCTYPE html><title>Kelp</title><p>a');
  writeFileSync(path, bytes);
  for (const input of [path, pathToFileURL(path), new Uint8Array(bytes), { bytes }]) {
    assert.equal(await convert(input), {
      format: 'html',
      title: 'Kelp',
      metadata: {},
      diagnostics: [],
      markdown: 'a\n',
    });
  }
});

test('a failure has a code, a cause and a hint', async () => {
  const error = await failure(convert('none.pdf'));
  assert.instance(error, ConversionError);
  assert.equal([error.category, error.code, Boolean(error.hint)], ['InputError', 'not_found', true]);
});

test('streams the same Markdown in chunks, and tells the diagnostics', async () => {
  const csv = source('a.csv', orderRows(30_000).join('\n'));
  const chunks = [];
  for await (const chunk of converter.stream(csv)) chunks.push(chunk);
  assert.ok(chunks.length > 1);
  assert.is(chunks.join(''), (await converter.convert(csv)).markdown);
  const told = [];
  for await (const chunk of converter.stream(source('a.xlsx', ledger(2)), {
    onDiagnostic: ({ code }) => told.push(code),
  })) {
    assert.ok(chunk);
  }
  assert.equal(told, ['hidden_sheets']);
});

test('gives the outline, tables, tree, structure and explanations', async () => {
  assert.equal(
    (await converter.inspect(TIDES)).outline.map(({ title, level }) => [title, level]),
    [
      ['Tide tables', 1],
      ['Harbours', 2],
      ['Warnings', 2],
    ],
  );
  assert.equal((await converter.tables(TIDES)).tables[0].header, ['Harbour', 'Range']);
  assert.equal((await converter.tree(TIDES)).blocks[3].rows[1][0], {
    blocks: [{ type: 'paragraph', inlines: [{ type: 'text', text: 'Alder' }] }],
  });
  assert.is((await converter.structure(TIDES, { section: 'Warnings' })).sections[0].title, 'Warnings');
  assert.is((await converter.explain(TIDES)).headings.length, 3);
});

test('lists the tables inside items and quotes', async () => {
  const { tables } = await converter.tables(
    source('a.md', '- item\n\n  | a |\n  |-|\n  | 1 |\n\n> | b |\n> |-|\n> | 2 |'),
  );
  assert.equal(
    tables.map(({ block_id, rows }) => [block_id, rows]),
    [
      ['b1-1', [['1']]],
      ['b1-2', [['2']]],
    ],
  );
});

test("a result is the caller's own, and options are checked even on a cached document", async () => {
  const report = fixture('documents/sample.pdf');
  (await converter.convert(report, { pages: 1 })).metadata.mine = 'x';
  assert.is((await converter.convert(report)).metadata.mine, undefined);
  assert.is((await failure(converter.convert(report, { signal: AbortSignal.abort() }))).name, 'AbortError');
  assert.match((await failure(converter.convert(report, { ocr: false }))).message, 'auto, off, force');
});

test('an encrypted file is inspected, not refused', async () => {
  const { encrypted, locked } = await converter.inspect(
    source('a.docx', makeCompound({ EncryptedPackage: Buffer.from('a') })),
  );
  assert.is(encrypted, true);
  assert.match(locked, 'remove the password');
});

test.run();
