// Whether time grows in step with size, for each awkward shape.
import { convert } from '../support/convert.js';
import { withCost } from '../robustness/cost.js';
import { judgeConversion } from './judge.js';

/** Each size is four times the last. Quadratic time would be 16 times the last, so the run stops early on it. */
const SHARES = [1 / 64, 1 / 16, 1 / 4, 1];
const MOST_GROWTH = 10;
/** Shorter times are mostly compilation and garbage from the case before. */
const TELLING_MS = 1500;

/** `{ outcome, fault }` of one row of `SHAPES`. */
export async function judgeGrowth([name, , size, make]) {
  let [verdict, before] = [undefined, TELLING_MS];
  for (const share of SHARES) {
    const count = Math.round(size * share);
    const content = make(count);
    const { value, ms } = await withCost(() => judgeConversion(convert(name, content, { ocr: 'off' })));
    if (ms > TELLING_MS && ms > before * MOST_GROWTH) {
      return { fault: `${ms} ms of CPU at size ${count}, after ${before} ms at a quarter of it` };
    }
    [verdict, before] = [value, ms];
    if (verdict.fault) break;
  }
  return verdict;
}
