import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { OutOfTime, ReadAhead } from '#lib/engine/read-ahead.js';
import { failure } from '../support/convert.js';
import { seeded } from '../support/random.js';

/** Parts with `counts[part]` runs of 3,000 characters, from jobs that end early and out of order. */
function source(counts, random, { lanes = 3, keeps = 0.5 } = {}) {
  const cache = new Map();
  const converted = [];
  return {
    converted,
    lanes: () => lanes,
    cached: ({ part, run }) => cache.get(`${part}/${run}`),
    async read(starts) {
      for (let turns = random.int(0, 3); turns > 0; turns--) await new Promise(setImmediate);
      const all = starts.flatMap(({ part, run: first }) =>
        Array.from({ length: counts[part] - first }, (_, i) => ({
          part,
          run: first + i,
          last: first + i === counts[part] - 1,
          entries: [{ markdown: 'x'.repeat(3000) }],
        })),
      );
      const runs = all.slice(0, random.int(1, all.length));
      for (const run of runs) {
        converted.push(`${run.part}/${run.run}`);
        if (random.chance(keeps)) cache.set(converted.at(-1), run);
      }
      return { runs, ms: runs.length };
    },
  };
}

async function take(reader, count = Infinity) {
  const seen = [];
  for await (const { part, run } of reader.runs()) if (seen.push(`${part}/${run}`) >= count) break;
  return seen;
}

test('runs come in order and are converted once, however the jobs fall', async () => {
  for (let seed = 0; seed < 200; seed++) {
    const random = seeded(seed);
    const counts = random.list(1, 40, () => random.pick([1, 1, 1, 5]));
    const parts = [...counts.keys()].filter(() => random.chance(0.8));
    const expected = parts.flatMap((part) => Array.from({ length: counts[part] }, (_, run) => `${part}/${run}`));
    const from = source(counts, random);
    assert.equal(await take(new ReadAhead(from, parts, {})), expected, `seed ${seed}`);
    assert.equal(from.converted.toSorted(), expected.toSorted(), `seed ${seed}`);
    assert.equal(await take(new ReadAhead(from, parts, {})), expected, `seed ${seed}, partly cached`);
  }
});

test('a preview converts only the parts that it shows', async () => {
  const from = source(Array(2000).fill(1), seeded(1));
  await take(new ReadAhead(from, [...Array(2000).keys()], { chars: 4000 }), 2);
  assert.equal(from.converted, ['0/0', '1/0']);
});

test('a failed job fails the reader', async () => {
  const from = { ...source([1], seeded(1)), read: () => Promise.reject(new Error('gone')) };
  assert.is((await failure(take(new ReadAhead(from, [0], {})))).message, 'gone');
});

test('at the deadline it stops waiting', async () => {
  const from = { ...source([1], seeded(1)), read: () => new Promise(() => {}) };
  assert.instance(await failure(take(new ReadAhead(from, [0], { deadline: performance.now() + 5 }))), OutOfTime);
});

test.run();
