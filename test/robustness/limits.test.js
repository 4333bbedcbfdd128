import { readFileSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { recordAt } from '#lib/adapters/odraw/records.js';
import { readShapes } from '#lib/adapters/odraw/shapes.js';
import { LIMITS } from '#lib/limits.js';
import { record, u32 } from '../support/binary.js';
import { convert, converter, failure } from '../support/convert.js';
import { ROOT, tempFolder } from '../support/server.js';
import { withCost } from './cost.js';
import { BOUNDED, NEAR_LIMITS, PAST_LIMITS } from './oversized.js';
import { WRITERS } from './writers.js';

const CPU_MS = 2000;
const GROWTH_MB = 512;

const peakMb = () => process.resourceUsage().maxRSS / 1024;

/** `{ markdown, said }`, where `said` is the refusal or the diagnostics, from a conversion that must be cheap. */
async function cheaply(name, content) {
  const refused = (error) => ({ markdown: '', diagnostics: [error] });
  const peak = peakMb();
  const { value, ms } = await withCost(() => convert(name, content).catch(refused));
  assert.ok(ms < CPU_MS, `it took ${ms} ms of CPU`);
  assert.ok(peakMb() - peak < GROWTH_MB, `memory rose to ${peakMb()} MB`);
  return { markdown: value.markdown, said: value.diagnostics.map(({ message }) => message).join('\n') };
}

for (const [limit, name, subject, make] of PAST_LIMITS) {
  test(`${name} names ${limit} for ${subject}`, async () => {
    assert.match(
      (await cheaply(name, make())).said,
      `over the ${limit} limit of ${LIMITS[limit].toLocaleString('en')}`,
    );
  });
}

for (const [name, subject, make] of [...BOUNDED, ...NEAR_LIMITS]) {
  test(`${name} converts with ${subject}`, async () => {
    const { markdown, said } = await cheaply(name, make());
    assert.match(markdown, 'Body', said);
  });
}

test('a file past fileBytes is refused unread', async () => {
  const path = join(tempFolder(), 'large.txt');
  writeFileSync(path, '');
  truncateSync(path, LIMITS.fileBytes + 1);
  assert.match((await failure(converter.convert(path))).message, 'over the fileBytes limit');
});

test('a sheet past tableCells, lowered so that it can be small, is refused', async () => {
  const { tableCells } = LIMITS;
  LIMITS.tableCells = 99;
  try {
    for (const name of ['a.csv', 'a.xlsx', 'a.ods', 'workbook.xml']) {
      const { message } = await failure(convert(name, WRITERS[name].table(Array(50).fill(['a', 'b']))));
      assert.match(message, 'over the tableCells limit');
    }
  } finally {
    LIMITS.tableCells = tableCells;
  }
});

test('groups of shapes in DOC, PPT and XLS files name nestingDepth', () => {
  const [DRAWING, GROUP, SHAPE, IDENTITY] = [0xf002, 0xf003, 0xf004, 0xf00a];
  let group = record(GROUP, 0);
  for (let i = 0; i < 2 * LIMITS.nestingDepth; i++) {
    group = record(GROUP, 0, record(SHAPE, 0, record(IDENTITY, 0, u32(1, 0))), group);
  }
  assert.throws(() => readShapes(recordAt(record(DRAWING, 0, group), 0)), /over the nestingDepth limit/);
});

test('docs/security.md gives each limit its value', () => {
  const UNITS = { '': 1, MB: 1024 ** 2, GB: 1024 ** 3, s: 1000, h: 3_600_000 };
  const rows = readFileSync(join(ROOT, 'docs', 'security.md'), 'utf8').matchAll(
    /^\| `(\w+)` +\| ([\d,]+) ?(\w*) +\|/gm,
  );
  const documented = [...rows].map(([, name, figure, unit]) => [name, figure.replaceAll(',', '') * UNITS[unit]]);
  assert.equal(Object.fromEntries(documented), { ...LIMITS });
});

test.run();
