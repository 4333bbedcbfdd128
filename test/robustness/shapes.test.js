// Awkward shapes at a tenth of their full size, where a quadratic step would already take many seconds.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { SHAPES } from '../fuzz/shapes.js';
import { convert } from '../support/convert.js';
import { withCost } from './cost.js';

const CPU_MS = 2000;
/** The normalizer and renderer are shared, so each run of one sign is tried in few formats. `make fuzz` tries all. */
const QUICK =
  /^a\.(?:txt paragraph of|html (?:paragraph that|cell of)|md footnotes)|^a\.(?:csv|docx|xlsx|html|rtf) (?:columns|tiny|one long)/;

for (const [name, shape, size, make] of SHAPES.filter((row) => QUICK.test(`${row[0]} ${row[1]}`))) {
  test(`${name}: ${shape}`, async () => {
    const content = make(size / 10);
    const { value, ms } = await withCost(() => convert(name, content));
    assert.ok(ms < CPU_MS, `it took ${ms} ms of CPU`);
    assert.ok(value.markdown, 'it gave nothing');
  });
}

test.run();
