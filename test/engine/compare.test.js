import { writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { scoreAgreement } from '#lib/engine/compare/agreement.js';
import { runProgram } from '#lib/engine/compare/programs.js';
import { orderedSimilarity } from '#lib/engine/compare/similarity.js';
import { manualPdf } from '../support/long-documents.js';
import { failure, fixture } from '../support/convert.js';
import { seeded } from '../support/random.js';
import { localServer, tempFolder } from '../support/server.js';

const scores = (a, b) => Object.fromEntries(scoreAgreement(a, b).metrics.map(({ metric, score }) => [metric, score]));
const RICH = '# Title\n\nOne two three.\n\n- a\n  - b\n\n| k | v |\n|-|-|\n| x | 1 |\n';

test('a text agrees with itself in another dialect', () => {
  const other = '# Title\n\nOne **two** [three](u).\n\n* a\n    * b\n\nk | v\n--- | ---\nx | 1\n';
  assert.equal(Object.values(scores(RICH, other)), Array(9).fill(1));
});

test('lost structure lowers only the metrics that are about it', () => {
  const { token_f1, sequence_similarity, heading_structure_score, table_similarity, list_nesting_score } = scores(
    RICH,
    'Title One two three. a b k v x 1',
  );
  assert.equal(
    [token_f1, sequence_similarity, heading_structure_score, table_similarity, list_nesting_score],
    [1, 1, 0, 0, 0],
  );
});

test('missing words are named', () =>
  assert.match(scoreAgreement('a b', 'a b kelp').highlights[0], 'only in the baseline: 1, such as "kelp"'));

test('long sequences are aligned: deletions cost their share, and swapped halves cost half', () => {
  const random = seeded(1);
  const words = random.list(60_000, 60_000, () => `w${random.int(0, 3000)}`);
  assert.is(
    orderedSimilarity(
      words,
      words.filter((_, i) => i % 10),
    ).toFixed(3),
    (1.8 / 1.9).toFixed(3),
  );
  assert.is(orderedSimilarity(words, [...words.slice(30_000), ...words.slice(0, 30_000)]).toFixed(2), '0.50');
});

const folder = tempFolder();
const uri = join(folder, 'a b.html');
writeFileSync(uri, '<h1>Gates</h1><div><p>Open at <b>dawn</b>.</p>Shut at dusk.</div>');
writeFileSync(join(folder, 'manual.pdf'), manualPdf());

/** A PATH on which `name` is a program with this source. */
function pathWith(name, code) {
  const bin = tempFolder();
  writeFileSync(
    join(bin, name),
    `#!${process.execPath}\nconst fs = require('fs'), args = process.argv.slice(2);\n${code}`,
    { mode: 0o755 },
  );
  return { PATH: bin };
}

async function compare(args, env) {
  const server = localServer({ ALLOWED_ROOTS: [folder, dirname(fixture('documents'))].join(delimiter) }, env);
  return server.json('compare_with_baseline', { uri, ...args }).finally(server.close);
}

test('the built-in baseline reads HTML', async () => {
  const { content, stats } = await compare({});
  assert.equal([content, stats.agreement_score], ['# Gates\n\nOpen at **dawn**.\n\nShut at dusk.', 1]);
});

test('the built-in baseline reads the selected pages of a PDF, and says when it cannot follow', async () => {
  const { comparison } = await compare({ uri: 'manual.pdf', pages: '22' });
  assert.equal([comparison.agreement.token_f1, comparison.agreement.table_similarity], [1, 0]);
  assert.match((await compare({ uri: 'manual.pdf', section: 'Tides' })).diagnostics.warnings[0], 'read more');
});

for (const format of ['docx', 'epub']) {
  test(`the built-in baseline reads ${format}`, async () => {
    assert.ok((await compare({ uri: `documents/sample.${format}` })).comparison.agreement.token_f1 > 0.6);
  });
}

const programs = [
  ['markitdown', 'console.log(fs.readFileSync(args[0], "utf8").slice(4, 9))', 'compared', /gave 6 characters/],
  [
    'docling',
    'if (args.includes("--no-ocr")) fs.mkdirSync(args.at(-1)), fs.writeFileSync(args.at(-1) + "/document.md", "Gates")',
    'compared',
    /gave 5 characters/,
  ],
  ['docling', '', 'baseline_error', /wrote no Markdown/],
  [
    'markitdown',
    'console.error("Traceback\\nValueError: no"); process.exit(3)',
    'baseline_error',
    /failed \(3\): ValueError: no/,
  ],
];
for (const [baseline, code, status, reason] of programs) {
  test(`${baseline}: ${reason.source}`, async () => {
    const { comparison_debug } = (await compare({ baseline }, pathWith(baseline, code))).explanations;
    assert.is(comparison_debug.status, status);
    assert.match(comparison_debug.reason, reason);
  });
}

test('a missing program is not an error', async () => {
  const { diagnostics, stats } = await compare({ baseline: 'docling' }, { PATH: tempFolder() });
  assert.equal(
    [diagnostics.baseline_available, diagnostics.baseline_error, stats.agreement_score],
    [false, 'docling is not on PATH', null],
  );
});

test('a slow program is stopped', async () => {
  const options = { env: pathWith('markitdown', 'setInterval(() => {}, 1000)'), timeoutMs: 200 };
  assert.match(
    (await failure(runProgram('markitdown', Buffer.from('a'), 'txt', options))).message,
    'did not finish in 0.2 s',
  );
});

test.run();
