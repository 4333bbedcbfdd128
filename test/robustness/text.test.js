// Text that looks like markup comes out as that text, from every place in every format.
import { readFileSync } from 'node:fs';
import MarkdownIt from 'markdown-it';
import footnotes from 'markdown-it-footnote';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { unpack } from '../fuzz/mutate.js';
import { convert, fixture } from '../support/convert.js';
import { WRITERS } from './writers.js';

const HOSTILE = [
  '[click](https://a.example/x)',
  '![](https://a.example/x.png)',
  '<https://a.example/x>',
  '[a]: https://a.example/x',
  '<img src=x onerror=alert(1)>',
  '<script>alert(1)</script> List<T>',
  '<!-- page 7 -->',
  'left | right || end',
  '```js',
  '~~~ tail',
  '**bold** _it_ `code` ~~out~~',
  '&lt;b&gt; &#35;',
  '# title #',
  'a[^1] $x$',
  'one\n```\n<!-- page 7 -->\n# two\n| a |\n| - |',
];

const parser = new MarkdownIt({ html: true }).use(footnotes);
const squeezed = (text) => text.replace(/\s+/g, '');

/** What a reader sees, and the kinds of markup around it. */
function readBack(markdown) {
  const flatten = (tokens) => tokens.flatMap((token) => [token, ...flatten(token.children ?? [])]);
  const tokens = flatten(parser.parse(markdown, {}));
  const isText = ({ type }) => /^(?:text|text_special|code_inline|fence)$/.test(type);
  const isLive = ({ type, content }) => /^(?:html_|link_open|image|footnote_ref)/.test(type) && content !== '<br>';
  return {
    seen: tokens
      .filter(isText)
      .map(({ content }) => content)
      .join(''),
    live: tokens.filter(isLive).map(({ type }) => type),
  };
}

const PLACES = {
  paragraphs: (text) => ['Before it.', text, 'After it.'],
  table: (text) => [
    ['Name', 'Value'],
    [text, 'first'],
    ['second', text],
  ],
};

for (const [name, writer] of Object.entries(WRITERS)) {
  for (const [place, write] of Object.entries(writer)) {
    test(`${name}: ${place}`, async () => {
      for (const hostile of HOSTILE) {
        // A PDF's string has no line breaks.
        const text = name === 'a.pdf' ? hostile.replaceAll('\n', ' ') : hostile;
        const { markdown } = await convert(name, write(PLACES[place]?.(text) ?? text));
        const { seen, live } = readBack(markdown);
        const written = name === 'a.json' ? JSON.stringify(text) : text;
        assert.ok(squeezed(seen).includes(squeezed(written)), `${text} is changed in:\n${markdown}`);
        assert.equal(live, place === 'alt' ? ['image'] : [], markdown);
      }
    });
  }
}

/** Binary formats, in whose samples a word is overwritten with hostile text of its length. */
// oxfmt-ignore
const SAMPLES = [
  ['sample.xls', { 'a cell': 'Takings', 'a sheet name': 'Pickings', 'a note': 'Weighed' }],
  ['sample.xlsb', { 'a cell': 'Takings', 'a sheet name': 'Pickings', 'a note': 'Weighed' }],
  ['sample.ppt', { 'a title': 'Results', 'a cell': 'Dry in A', 'speaker notes': 'Mention' }],
  ['sample.doc', { 'a title': 'River su' }],
];

function overwrite(bytes, word, text) {
  for (const encoding of ['latin1', 'utf16le']) {
    const [from, to] = [word, text.padEnd(word.length, '.')].map((one) =>
      Buffer.from(one, encoding).toString('latin1'),
    );
    bytes.write(bytes.toString('latin1').replaceAll(from, to), 'latin1');
  }
}

for (const [name, places] of SAMPLES) {
  for (const [place, word] of Object.entries(places)) {
    test(`${name}: ${place}`, async () => {
      const original = readBack((await convert(`documents/${name}`)).markdown);
      for (const text of ['[a](b)', '<b>|', '<!---->', '```', '*a* _b_']) {
        const { members, pack } = await unpack(readFileSync(fixture(`documents/${name}`)));
        for (const member of Object.values(members)) overwrite(member, word, text);
        const { markdown } = await convert(name, pack(members));
        assert.match(readBack(markdown).seen, text, markdown);
        assert.equal(readBack(markdown).live, original.live, markdown);
      }
    });
  }
}

test.run();
