import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { converter, source } from '../support/convert.js';
import { seeded } from '../support/random.js';

const search = async (markdown, query, options) =>
  (await converter.search(source('a.md', markdown), query, options)).hits;
const snippets = async (...args) => (await search(...args)).map(({ snippet }) => snippet.split(' — ')[0]);

const finds = [
  ['letter case and accents', 'Le CAFÉ est fermé.', 'cafe ferme'],
  ['a sharp s', 'Die Straße', 'STRASSE'],
  ['a ligature', 'the ﬁnal oﬀer', 'final'],
  ['full-width letters', 'ＰＤＦ文書', 'pdf'],
  ['a plural', 'Three batteries', 'battery'],
  ['another ending', 'It was configured', 'configuring'],
  ['a phrase across a line break and emphasis', 'half  \n**flood** tide', '"half flood"'],
  ['a Chinese word', '每周三下午开放图书室', '图书'],
  ['one Chinese character', '每周三下午开放', '午'],
  ['Japanese across a space', '東京 都の天気', '"東京都"'],
  ['Latin inside Chinese', '使用umask命令', 'umask'],
  ['a Korean word with its particle', '서울에서 만나요', '서울'],
  ['a number with separators', 'It cost 1,250.75 in all', '1,250.75'],
  ['a path', 'Edit `/etc/apt/sources.list` now', 'sources.list'],
  ['code', '```\nmake serve-http\n```', 'serve-http'],
];
for (const [name, markdown, query] of finds) {
  test(`finds ${name}`, async () => assert.is((await search(`Something else.\n\n${markdown}`, query)).length, 1));
}

const misses = [
  ['the inside of a word', 'concatenate', 'cat'],
  ['a longer number', 'order 12345', '123'],
  ['a phrase in another order', 'flood half', '"half flood"'],
  ['a phrase across two rows', '| a |\n|-|\n| half |\n| flood |', '"half flood"'],
  ['a passage without the quoted word', 'tide gate', '"sluice" tide'],
  ['a kana with another mark', 'がき', 'かき'],
];
for (const [name, markdown, query] of misses) {
  test(`does not find ${name}`, async () => assert.equal(await search(markdown, query), []));
}

test('all the words outrank one, and the phrase outranks both', async () => {
  const markdown = ['The key is here.', 'The key is a spare one.', 'The spare key is here.', 'Other.'].join('\n\n');
  assert.equal(await snippets(markdown, 'spare key'), [
    'The spare key is here.',
    'The key is a spare one.',
    'The key is here.',
  ]);
});

test('the best hits are the same whatever the limit', async () => {
  for (let seed = 0; seed < 10; seed++) {
    const { list, pick } = seeded(seed);
    const words = () => list(1, 12, () => pick(['high', 'tide', 'tides', 'at', 'the', 'quay'])).join(' ');
    const markdown = list(30, 40, () => pick(['', '', '# ']) + words()).join('\n\n');
    const all = await search(markdown, 'high tide', { limit: 50 });
    for (const limit of [1, 3]) assert.equal(await search(markdown, 'high tide', { limit }), all.slice(0, limit));
  }
});

test('a heading outranks its contents line, and shows what follows it', async () => {
  const [hit] = await search(
    '- 2.1 Spring tides 14\n\n# Guide\n\n## 2.1 Spring tides\n\nThey follow the moon.',
    'spring tides',
  );
  assert.equal(
    [hit.snippet, hit.section, hit.section_id],
    ['2.1 Spring tides — They follow the moon.', 'Guide > 2.1 Spring tides', 'b1-3'],
  );
});

test('a word in the heading above counts for a passage', async () => {
  const [hit] = await search(
    '# Alder\n\nThe fee is 3.\n\n# Birch\n\nThe fee is 9.\n\nBirch is pretty and has many trees.',
    'birch fee',
  );
  assert.match(hit.snippet, 'The fee is 9');
});

test('a snippet is cut around the match', async () => {
  const [{ snippet }] = await search(
    `${'éléphant '.repeat(200)}the hidden barometer ${'word '.repeat(200)}`,
    'barometer',
  );
  assert.match(snippet, /^…éléphant .* hidden barometer word .*…$/);
  assert.ok(snippet.length <= 220);
});

test('a wide row keeps its first cell, the match and the column asked for', async () => {
  const columns = Array.from({ length: 60 }, (_, x) => x);
  const csv = [columns.map((x) => `col${x}`), columns.map((x) => `a${x}`), columns.map((x) => `b${x}`)].join('\n');
  const { hits } = await converter.search(source('a.csv', csv), 'b40 col55');
  const hit = hits.find(({ provenance }) => provenance.range === 'A3:BH3');
  assert.match(hit.snippet, /^col0: b0 .*col40: b40 \| col55: b55 …$/);
});

test.run();
