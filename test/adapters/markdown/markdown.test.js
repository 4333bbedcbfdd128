import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { blocksOf, convert, failure, markdownOf } from '../../support/convert.js';
import { picturesOf, PIXEL } from '../../support/opened.js';

const unchanged = [
  ['task lists', '- [x] done\n- [ ] open'],
  ['inline math', 'So $a_1 * b_2 * \\{c\\}$ holds.'],
  ['money', 'From $5 to $10.'],
  ['display math', '$$x_1 = \\frac{1}{2}$$'],
  ['code with its language', '```ts\nlet a: Array<b>;\n\n  // *c*\n```'],
  ['tables', '| a | b |\n| --- | --- |\n| 1 | |'],
  ['a table of one column', '| a |\n| --- |\n| 1 |'],
  ['links within the file', '[Up](#top) and [next](next.md)'],
  ['footnotes', 'High[^1].\n\n[^1]: At *noon*.'],
  ['quotes', '> One\n>\n> > Two'],
];
for (const [name, markdown] of unchanged) {
  test(`keeps ${name}`, async () => assert.is(await markdownOf('a.md', markdown), `${markdown}\n`));
}

const cases = [
  ['keeps YAML front matter', '---\ntitle: T\n---\nBody', '```yaml\ntitle: T\n```\n\nBody'],
  ['keeps TOML front matter', '+++\r\ndraft = true\r\n+++\r\nBody', '```toml\ndraft = true\n```\n\nBody'],
  ['tells a rule from front matter', '---\n\nBody\n\n---', '***\n\nBody\n\n***'],
  ['reads Markdown inside raw HTML', '<details>\n<summary>More</summary>\n\n- *a*\n\n</details>', '**More**\n\n- *a*'],
  ['reads a raw table', '<table><tr><th>a<th>b<tr><td>1<td>2</table>', '| a | b |\n| --- | --- |\n| 1 | 2 |'],
  ['keeps what only looks like a tag', 'A List<Item> in a <title> here', 'A List\\<Item> in a \\<title> here'],
  ['drops scripts and their links', '<script>run()</script>\n\n[go](javascript:run())', 'go'],
  ['keeps a note that nothing refers to', 'Text\n\n[^lost]: Kept.', 'Text\n\n[^1]: Kept.'],
  ['reads a math fence', '```math\na^2\n```', '$$a^2$$'],
  [
    'reads a bare environment',
    'So\n\\begin{align}a_1 &= b_1\\end{align}',
    'So\n\n$$\\begin{align}a_1 &= b_1\\end{align}$$',
  ],
];
for (const [name, markdown, expected] of cases) {
  test(name, async () => assert.is(await markdownOf('a.md', markdown), `${expected}\n`));
}

test('takes its title from front matter, or else the first heading', async () => {
  assert.is((await convert('a.md', '---\ntitle: "Tides"\n---\n# Other')).title, 'Tides');
  assert.is((await convert('a.md', '# *Other*')).title, 'Other');
});

test('says how a heading was written', async () => {
  const reasons = (await blocksOf('a.md', 'A\n===\n\n## B')).map(({ evidence }) => evidence.reason);
  assert.equal(reasons, ['a Markdown heading underlined with =', 'a Markdown heading after ##']);
});

test('makes an asset of a data: picture', async () => {
  const pictures = await picturesOf('a.md', `![dot](data:image/png;base64,${PIXEL.toString('base64')})`);
  assert.equal(pictures, [{ mimeType: 'image/png', bytes: PIXEL }]);
});

test('refuses nesting that the parser would drop', async () => {
  assert.match((await failure(convert('a.md', `${'> '.repeat(300)}x`))).message, 'nestingDepth');
});

test.run();
