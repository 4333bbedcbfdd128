import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { judge } from './support/verdict.js';

const RUNS = 'test.run();';
const totals = (total, passed, skipped = 0) =>
  `  Total:     ${total}\n  Passed:    ${passed}\n  Skipped:   ${skipped}\n`;

test('passes a whole run', () =>
  assert.equal(judge(RUNS, totals(3, 3), true), { passed: 3, failed: 0, problem: undefined }));

const broken = [
  ['a failed test', RUNS, totals(3, 2), true],
  ['a thrown string, which skips the rest', RUNS, totals(3, 1), true],
  ['no test', RUNS, totals(0, 0), true],
  ['no totals', RUNS, '', true],
  ['a skipped test', RUNS, totals(2, 2, 1), true],
  ['a missing run', 'test("a")', totals(1, 1), true],
  [
    'a second suite that never runs',
    ['const a', 'suite("a");\nconst b', 'suite("b");\na.run();'].join(' = '),
    totals(1, 1),
    true,
  ],
  ['a test marked only', `test.only("a");\n${RUNS}`, totals(1, 1), true],
  ['a crash after the totals', RUNS, totals(1, 1), false],
];
for (const [name, ...run] of broken) test(`fails ${name}`, () => assert.ok(judge(...run).failed > 0));

test.run();
