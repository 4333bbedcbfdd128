import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { convert, failure, markdownOf } from '../../support/convert.js';
import { seeded } from '../../support/random.js';

const unfenced = (markdown) => markdown.replace(/^`+json\n|\n`+\n$/g, '');
const LONG = 'x'.repeat(130);

const cases = [
  ['keeps numbers as written', '[12345678901234567890,1.50,1e400]', '[12345678901234567890, 1.50, 1e400]'],
  ['keeps key order and repeated keys', '{"b":1,"2":2,"1":3,"b":4}', '{"b": 1, "2": 2, "1": 3, "b": 4}'],
  ['shows escaped letters', String.raw`["\u6f6e\/\n\"", "\\"]`, String.raw`["潮/\n\"", "\\"]`],
  [
    'opens only what is long',
    `{"a":{"b":[]},"c":["${LONG}",1]}`,
    `{\n  "a": {"b": []},\n  "c": [\n    "${LONG}",\n    1\n  ]\n}`,
  ],
  ['reads a bare value', ' true ', 'true'],
  ['keeps a record on each line', `{"a":"${LONG}"}\r\n\r\n[1,2]\n3\n`, `{"a": "${LONG}"}\n[1, 2]\n3`],
];
for (const [name, json, expected] of cases) {
  test(name, async () => assert.is(unfenced(await markdownOf('a.json', json)), expected));
}

const faults = [
  ['shows JSON with comments as written', '// note\n{"a": 1,}', /not strict JSON/],
  ['names a broken record', '{"a": 1}\n{"a":', /^Line 2 is not JSON/],
];
for (const [name, json, message] of faults) {
  test(name, async () => {
    const { markdown, diagnostics } = await convert('a.json', json);
    assert.is(unfenced(markdown), json);
    assert.match(diagnostics[0].message, message);
  });
}

test('refuses nesting past the limit', async () => {
  assert.match((await failure(convert('a.json', '['.repeat(900) + ']'.repeat(900)))).message, 'nestingDepth');
});

test('any value survives, however it was laid out', async () => {
  for (let seed = 0; seed < 100; seed++) {
    const random = seeded(seed);
    const scalar = () => random.pick([null, true, -1.5, 'a,b]', '"\\', '```', '潮😀', LONG]);
    const make = (depth) => {
      if (depth === 0 || random.chance(0.2)) return scalar();
      const values = random.list(0, 6, () => make(depth - 1));
      return random.chance(0.5) ? values : Object.fromEntries(values.map((value, i) => [`k:${i}`, value]));
    };
    const value = make(4);
    const markdown = await markdownOf('a.json', JSON.stringify(value));
    assert.equal(JSON.parse(unfenced(markdown)), value);
    assert.is(await markdownOf('a.json', JSON.stringify(value, null, '\t')), markdown);
  }
});

test.run();
