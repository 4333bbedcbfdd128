import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { blocksOf, convert, markdownOf } from '../../support/convert.js';
import { opened, picturesOf, PIXEL } from '../../support/opened.js';
import { seeded } from '../../support/random.js';

const wordItem = (level, marker, words) =>
  `<p style="mso-list:l0 level${level} lfo1"><![if !supportLists]><span style="mso-list:Ignore">${marker}&nbsp;</span><![endif]>${words}</p>`;
const MATHML = '<math><msup><mi>x</mi><mn>2</mn></msup></math>';

const cases = [
  ['makes paragraphs of loose text', 'a<div>b<p>c</div>d', 'a\n\nb\n\nc\n\nd'],
  ['ends a paragraph at two breaks', 'a<br>b<br> <br>c', 'a  \nb\n\nc'],
  [
    'keeps marks',
    '<b>a</b> <em>b</em> <del>c</del> <kbd>d</kbd> 10<sup>2</sup> <q>e</q>',
    '**a** *b* ~~c~~ `d` 10<sup>2</sup> “e”',
  ],
  [
    'reads marks from CSS',
    '<style>/* x */.k, p.z{font-weight:700} @media print{.k{font-style:italic}}</style><span class=k>a</span> <i style="font-style:normal">b</i> <span style="vertical-align:sub">c</span>',
    '**a** b <sub>c</sub>',
  ],
  ['keeps the lines of pre-wrapped text', '<div style="white-space:pre-wrap">a\nb</div>', 'a  \nb'],
  ['gives a block-styled span its line', 'a<span style="display:block">b</span><br>c', 'a  \nb  \nc'],
  [
    'joins the lines of a heading',
    '<h2>a<br>b<a href="#x">¶</a></h2><div role=heading aria-level=3>c</div>',
    '## a b\n\n### c',
  ],
  ['keeps what an unclosed heading holds', '<h1>a<ul><li>b</ul>', '# a\n\n- b'],
  ['resolves links against the base', '<base href="https://e.org/a/"><a href="../b">c</a>', '[c](https://e.org/b)'],
  ['links each block inside an anchor', '<a href="u"><h2>a</h2><p>b</p></a>', '## [a](u)\n\n[b](u)'],
  [
    'keeps only the text of inert and local links',
    '<a href="java\nscript:x()">a</a> <a href="#b">b</a> <a href="a.html#c">c</a>',
    'a b c',
  ],
  [
    'lets no live markup through',
    '<script>x()</script><style>p{}</style><template>t</template>&lt;img onerror=x&gt;',
    '\\<img onerror=x>',
  ],
  [
    'finds a late-loading picture once',
    '<img alt=a src=wait.gif data-src=a.png><noscript><img alt=a src=a.png></noscript><img src=t.gif width=1>',
    '![a](a.png)',
  ],
  ['keeps the words of an SVG', '<svg><title>icon</title><text>North</text></svg>', 'North'],
  ['counts from the start of a list', '<ol start=4><li>a<li>b</ol>', '4. a\n5. b'],
  [
    'shows letters, jumps and countdowns',
    '<ol type=i><li>a<li value=9>b</ol>x<ol reversed><li>c<li>d</ol>',
    '- i. a\n- ix. b\n\nx\n\n- 2\\. c\n- 1\\. d',
  ],
  [
    'nests a list that is its item’s sibling',
    '<ul><li>a</li><ul><li>b</ul><div><li>c</li></div></ul>',
    '- a\n  - b\n- c',
  ],
  [
    'reads checkboxes',
    '<ul><li><input type=checkbox checked> a<li><p><input type=checkbox> b</ul>',
    '- [x] a\n- [ ] b',
  ],
  ['reads Word’s lists', wordItem(1, '1.', 'a') + wordItem(2, 'o', 'b') + wordItem(1, '2.', 'c'), '1. a\n   - b\n2. c'],
  ['reads definitions', '<dl><dt>Neap<dd>A small tide</dl>', '**Neap**\n\nA small tide'],
  ['reads nested terms as an outline', '<dl><dt>a<dd><dl><dt>b<dt>c</dl></dl>', '- a\n  - b\n  - c'],
  [
    'keeps code line for line',
    '<pre><code class="language-js"><span class=lineno>1</span>a<br>  b<div>c</div></code></pre>',
    '```js\na\n  b\nc\n```',
  ],
  [
    'takes the language from a wrapper',
    '<div class="highlight-python"><div class=highlight><pre>a</pre></div></div>',
    '```python\na\n```',
  ],
  ['reads MathML', `a ${MATHML}<math display=block><mi>y</mi></math>`, 'a $x^{2}$\n\n$$y$$'],
  [
    'reads a rendered formula once',
    `<span class=katex><span style="display:none">${MATHML}</span><span>x2</span></span>`,
    '$x^{2}$',
  ],
  ['reads MathJax’s source', '<span class=MathJax_Preview>x2</span><script type="math/tex">x^2</script>', '$x^2$'],
  [
    'reads LaTeX in a marked element',
    '<span class="math">\\(a_1\\)</span><span class="math display">b_2</span>',
    '$a_1$\n\n$$b_2$$',
  ],
  ['reads ruby', '<ruby>潮<rp>(</rp><rt>しお</rt><rp>)</rp></ruby>', '潮(しお)'],
  [
    'shows what a form holds',
    '<input value=Ann><input type=password value=x><select><option>a<option selected>b</select><input type=radio checked>',
    'Ann b ☒',
  ],
  [
    'reads marked notes',
    'a<a role=doc-noteref href=#n>1</a><hr><ol><li id=n>b<a role=doc-backlink href=#r>↩</a></ol>',
    'a[^1]\n\n[^1]: b',
  ],
  [
    'reads notes that link both ways',
    '<p>a<a name=r href=#n>[1]</a><div id=ftn1><p><a name=n href=#r>[1]</a> b<p>c</div>',
    'a[^1]\n\n[^1]: b\n\n    c',
  ],
  ['honours empty elements in XHTML', '<?xml version="1.0"?><html><head><title/></head><body><b/>a</body></html>', 'a'],
  ['shows a declarative shadow root', '<div><template shadowrootmode=open>a</template></div>', 'a'],
];
for (const [name, html, expected] of cases) {
  test(name, async () => assert.is(await markdownOf('a.html', html), `${expected}\n`));
}

test('honours a declared charset', async () => {
  assert.is(await markdownOf('a.html', Buffer.from('<meta charset=gbk><p>\xb3\xb1', 'latin1')), '潮\n');
});

test('reads the title and metadata', async () => {
  const { title, metadata } = await convert(
    'a.html',
    '<html lang=fr><title> A\nb </title><meta name=Author content=C>x',
  );
  assert.equal([title, metadata], ['A b', { language: 'fr', author: 'C' }]);
});

test('resolves links against the address that the page came from', async () => {
  const page = await opened('', '<p><a href="b">c</a>', { url: 'https://e.org/a/' });
  const [[{ inlines }]] = page.read(0, {});
  assert.is(inlines[0].url, 'https://e.org/a/b');
});

test('makes assets of data: pictures', async () => {
  const html = `<img src="data:image/png;base64,${PIXEL.toString('base64')}"><img src="data:image/svg+xml,%3Csvg/%3E">`;
  assert.equal(await picturesOf('a.html', html), [
    { mimeType: 'image/png', bytes: PIXEL },
    { mimeType: 'image/svg+xml', bytes: Buffer.from('<svg/>') },
  ]);
});

test('links to a frame and says that it is not read', async () => {
  const { markdown, diagnostics } = await convert('a.html', '<iframe title=Map src="https://e.org/m"></iframe>');
  assert.equal([markdown, diagnostics[0].code], ['[Map](https://e.org/m)\n', 'embedded_content']);
});

test('says when scripts make the page', async () => {
  assert.is(
    (await convert('a.html', '<div id=app></div><script src=a.js></script>')).diagnostics[0].code,
    'scripted_page',
  );
});

for (const unclosed of ['<div>', '<blockquote>', '<ul><li>', '<table><tr><td>', '<p><font size=#>']) {
  test(`keeps all the text after a thousand of ${unclosed}`, async () => {
    const html = Array.from({ length: 1000 }, (_, i) => `${unclosed.replace('#', i)}x `).join('');
    assert.is((await markdownOf('a.html', html)).match(/x/g).length, 1000);
  });
}

const long = [
  ['listing', `<pre>${'x line\n'.repeat(9000)}</pre>`, 9000],
  ['paragraph', 'x<br>'.repeat(1500), 1500],
  ['list', `<ol>${'<li>x'.repeat(1500)}</ol>`, 1500],
];
for (const [name, html, count] of long) {
  test(`cuts a long ${name} into blocks`, async () => {
    assert.ok((await blocksOf('a.html', html)).length > 1);
    assert.is((await markdownOf('a.html', html)).match(/x/g).length, count);
  });
}

test('any tag soup keeps each word once', async () => {
  const tags = 'p div b a ul ol li dl dt dd table tr td th h2 pre blockquote span br hr figure figcaption'.split(' ');
  for (let seed = 0; seed < 300; seed++) {
    const random = seeded(seed);
    const html = random
      .list(
        1,
        25,
        (i) => `<${random.chance(0.3) ? '/' : ''}${random.pick(tags)}>${random.chance(0.6) ? ` w${i} ` : ''}`,
      )
      .join('');
    const words = (text) => (text.match(/w\d+/g) ?? []).sort();
    assert.equal(words(await markdownOf('a.html', html)), words(html), html);
  }
});

test.run();
