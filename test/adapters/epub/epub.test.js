import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { makeEpub, xhtml } from '../../support/books.js';
import { blocksOf, convert, failure, markdownOf } from '../../support/convert.js';
import { opened, picturesOf, PIXEL } from '../../support/opened.js';

const NCX = {
  manifest: '<item id="x" href="toc.ncx" media-type="application/x-dtbncx+xml"/>',
  files: {
    'book/toc.ncx':
      '<ncx><navMap><navPoint><navLabel><text>The Mole</text></navLabel><content src="a.xhtml#top"/></navPoint></navMap></ncx>',
  },
};
const one = (body, more, head) => makeEpub({ 'a.xhtml': xhtml(body, head) }, more);
const encrypting = (member) => ({
  files: { 'META-INF/encryption.xml': `<encryption><CipherReference URI="book/${member}"/></encryption>` },
});

const cases = [
  [
    'follows the spine through escaped paths',
    makeEpub({ 'z%20z.xhtml': xhtml('one'), 'a.xhtml': xhtml('two') }),
    'one\n\ntwo',
  ],
  ['reads a chapter that is not well-formed', one('<p>a&nbsp;&mdash;<b/>b<br>c'), 'a —b  \nc'],
  [
    'keeps only links that leave the book',
    one('<a href="b.xhtml">a</a> <a href="https://e.org/">b</a>'),
    'a [b](https://e.org/)',
  ],
  ['reads prefixed MathML', one('<m:math xmlns:m="m"><m:msqrt><m:mi>x</m:mi></m:msqrt></m:math>'), '$\\sqrt{x}$'],
  [
    'shows one branch of a switch',
    one('<epub:switch><epub:case>a</epub:case><epub:default>b</epub:default></epub:switch>'),
    'b',
  ],
  [
    'drops page numbers, buttons and hidden text',
    one('a<span epub:type="pagebreak">7</span>b<button>c</button><p hidden="">d</p>'),
    'ab',
  ],
  [
    'reads emphasis from the style sheet',
    one(
      '<span class="i">a</span>',
      { files: { 'book/s.css': '.i{font-style:italic}' } },
      '<link rel="stylesheet" href="s.css"/>',
    ),
    '*a*',
  ],
  ['makes headings of what the contents name', one('<p>THE MOLE</p><p>Text</p>', NCX), '# THE MOLE\n\nText'],
  [
    'opens with the title',
    one('a', { metadata: '<dc:title>Tides</dc:title><dc:creator>Port</dc:creator>' }),
    '**Tides**\n\nPort\n\na',
  ],
  ['does not repeat the title', one('<h1>Tides</h1>', { metadata: '<dc:title>Tides</dc:title>' }), '# Tides'],
  ['takes an obfuscated font for no DRM', one('a', encrypting('font.otf')), 'a'],
  [
    'joins references to notes in another file',
    makeEpub({
      'a.xhtml': xhtml('a<a epub:type="noteref" href="n.xhtml#n">1</a>'),
      'n.xhtml': xhtml('<ol><li epub:type="endnote" id="n">b <a epub:type="backlink" href="a.xhtml#r">↩</a></li></ol>'),
    }),
    'a[^c2-1]\n\n[^c2-1]: b',
  ],
];
for (const [name, book, expected] of cases) {
  test(name, async () => assert.is(await markdownOf('a.epub', book), `${expected}\n`));
}

test('reads the metadata', async () => {
  const metadata =
    '<dc:title>T</dc:title><dc:creator>A</dc:creator><dc:creator>B</dc:creator><dc:description>&lt;p>D&lt;/p></dc:description>';
  const book = await convert('a.epub', one('a', { metadata }));
  assert.equal([book.title, book.metadata], ['T', { author: 'A; B', description: 'D' }]);
});

test('selects a chapter', async () => {
  const blocks = await blocksOf('a.epub', makeEpub({ 'a.xhtml': xhtml('a'), 'b.xhtml': xhtml('b') }), { pages: '2' });
  assert.equal(
    blocks.map(({ provenance }) => provenance),
    [{ chapter: 2 }],
  );
});

test('takes its outline from the navigation document', async () => {
  const nav =
    '<nav epub:type="toc"><ol><li><span>Part</span><ol><li><a href="b.xhtml#x">Two</a></li></ol></li></ol></nav>';
  const book = makeEpub(
    { 'a.xhtml': xhtml('a'), 'b.xhtml': xhtml('b') },
    { manifest: '<item id="n" href="nav.xhtml" properties="nav"/>', files: { 'book/nav.xhtml': xhtml(nav) } },
  );
  assert.equal(await (await opened('a.epub', book)).outline(), [
    { title: 'Part', level: 1, part: 1 },
    { title: 'Two', level: 2, part: 1 },
  ]);
});

test('serves pictures, stored or inline', async () => {
  const body = `<svg><image href="p.png"/></svg><p><img src="data:image/png;base64,${PIXEL.toString('base64')}"/></p>`;
  const pictures = await picturesOf('a.epub', one(body, { files: { 'book/p.png': PIXEL } }));
  assert.equal(
    pictures.map(({ bytes }) => bytes),
    [PIXEL, PIXEL],
  );
});

test('names a missing chapter and converts the rest', async () => {
  const { markdown, diagnostics } = await convert(
    'a.epub',
    makeEpub({ 'gone.xhtml': undefined, 'b.xhtml': xhtml('kept') }),
  );
  assert.match(markdown, 'kept');
  assert.match(diagnostics[0].message, 'book/gone.xhtml');
});

test('a damaged style sheet costs no chapter', async () => {
  const book = one(
    'kept',
    { files: { 'book/s.css': '.i{font-style:italic}' } },
    '<link rel="stylesheet" href="s.css"/>',
  );
  book[book.indexOf('book/s.css') + 'book/s.css'.length] = 0xff;
  const { markdown, diagnostics } = await convert('a.epub', book);
  assert.equal([markdown, diagnostics[0].code], ['kept\n', 'damaged']);
});

const refusals = [
  ['DRM', one('a', encrypting('a.xhtml')), 'drm'],
  ['an empty spine', makeEpub({}), 'empty_book'],
];
for (const [name, book, code] of refusals) {
  test(`refuses ${name}`, async () => assert.is((await failure(convert('a.epub', book))).code, code));
}

test.run();
