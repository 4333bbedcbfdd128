import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { open } from '#lib/adapters/pptx/index.js';
import { blocksOf, convert, markdownOf } from '../../support/convert.js';
import { a, makePptx, recorder } from '../../support/ooxml.js';

const { sp, p, r, frame } = a;
const title = (text) => sp(text, { ph: 'type="title"' });
const body = (...paragraphs) => sp(paragraphs.join(''), { ph: 'idx="1"' });
const footer = (text) => sp(text, { ph: 'type="ftr"' });
const numbered = (text, level = 0, attributes = 'type="arabicPeriod"') =>
  p(text, level, `<a:buAutoNum ${attributes}/>`);
const cell = (text, attributes = '') => `<a:tc ${attributes}><a:txBody>${p(text)}</a:txBody></a:tc>`;
const pic = (media = '') =>
  `<p:pic><p:nvPicPr><p:cNvPr descr="A map"/><p:nvPr>${media}</p:nvPr></p:nvPicPr><p:blipFill><a:blip r:embed="map"/></p:blipFill></p:pic>`;
const MAP = '![A map](moonbitmark-asset://map.png)';

const links = {
  site: ['hyperlink', 'https://example.org/'],
  jump: ['hyperlink', '#Slide 2'],
  map: ['image', '../media/map.png'],
};
const resources = {
  layout:
    sp('Click to edit', { ph: 'idx="1"', at: [0, 100, 900, 100] }) +
    sp('<a:lstStyle><a:lvl1pPr><a:buNone/></a:lvl1pPr></a:lstStyle>', { ph: 'type="body" idx="2"' }),
  links: { people: ['commentAuthors', 'people.xml'] },
  files: {
    'ppt/media/map.png': 'picture',
    'ppt/people.xml': '<p:list><p:cmAuthor id="0" name="Editor"/></p:list>',
    'ppt/notes.xml': a.tree(sp('Slow down', { ph: 'type="body"' }) + sp('7', { ph: 'type="sldNum"' })),
    'ppt/classic.xml': '<p:cmLst><p:cm authorId="0"><p:text>Why?</p:text></p:cm></p:cmLst>',
    'ppt/thread.xml': `<x:cmLst><x:cm><x:replyLst><x:reply authorId="0"><x:txBody>${p('So.')}</x:txBody></x:reply></x:replyLst><x:txBody>${p('Sure?')}</x:txBody></x:cm></x:cmLst>`,
  },
};

// oxfmt-ignore
const cases = [
  ['inherits bullets from the master', body(p('a'), p('b', 1), p('c')), '- a\n  - b\n- c'],
  ['lets the layout switch bullets off', sp(p('a') + p('b', 1), { ph: 'type="body" idx="2"' }), 'a\n\n- b'],
  ['gives a text box no bullets', sp('a'), 'a'],
  ['keeps a deeper paragraph with no bullet in its item', body(p('a'), p('more', 1, '<a:buNone/>')), '- a\n\n  more'],
  ['numbers on over deeper and empty paragraphs', body(numbered('a'), p('x', 1), numbered(''), numbered('b')), '1. a\n   - x\n2. b'],
  ['starts numbers again after other text', body(numbered('a'), p('x', 0, '<a:buNone/>'), numbered('b')), '1. a\n\nx\n\n1. b'],
  ['shows the scheme and start of numbers', body(numbered('a', 0, 'type="romanLcParenBoth" startAt="4"'), numbered('b', 0, 'type="alphaUcParenR"')), '- (iv) a\n- A) b'],
  ['reads marks and breaks', sp(p(`${r('a', 'b="1" i="1"')}<a:br/>${r('b', 'strike="sngStrike"')}${r(' x')}${r('2', 'baseline="30000"')}`)), '***a***  \n~~b~~ x<sup>2</sup>'],
  ['reads symbols', sp(p(r('a \uf0e0 b', '', '<a:sym typeface="Wingdings"/>'))), 'a → b'],
  ['reads code', sp(p(r('if a:', '', '<a:latin typeface="Consolas"/>')) + p(r('  b', '', '<a:latin typeface="Consolas"/>'))), '```\nif a:\n  b\n```'],
  ['joins the runs of a link', sp(p(r('a', '', '<a:hlinkClick r:id="site"/>').repeat(2) + r(' b', '', '<a:hlinkClick r:id="jump"/>'))), '[aa](https://example.org/) b'],
  ['reads a shape that is a link', sp('Go', { identity: '<p:cNvPr><a:hlinkClick r:id="site"/></p:cNvPr>' }), '[Go](https://example.org/)'],
  ['reads an equation, not its picture', `<mc:AlternateContent><mc:Choice Requires="a14">${sp(p('<a14:m><m:oMath><m:r><m:t>𝑥=𝜋</m:t></m:r></m:oMath></a14:m>'))}</mc:Choice><mc:Fallback>${pic()}</mc:Fallback></mc:AlternateContent>`, '$$x=\\pi$$'],
  ['places a placeholder by its layout', sp('below', { at: [0, 300, 900, 50] }) + body(p('a')) + sp('above', { at: [0, 0, 900, 50] }), 'above\n\n- a\n\nbelow'],
  ['places a turned shape by what it covers', sp('b', { at: [300, 0, 200, 600] }) + sp('a', { at: [-200, 280, 600, 40, 5400000] }), 'a\n\nb'],
  ['reads a group together', `${sp('c', { at: [0, 500, 100, 50] })}<p:grpSp><p:grpSpPr>${a.xfrm([0, 0, 100, 100])}</p:grpSpPr>${sp('b', { at: [0, 900, 9, 9] })}${sp('a', { at: [0, 800, 9, 9] })}</p:grpSp>`, 'a\n\nb\n\nc'],
  ['reads merged cells', frame(`<a:tbl><a:tr>${cell('a')}${cell('b')}</a:tr><a:tr>${cell('c', 'gridSpan="2"')}${cell('', 'hMerge="1"')}</a:tr></a:tbl>`), '| a | b |\n| --- | --- |\n| c | |'],
  ['reads a picture', pic(), MAP],
  ['leaves out dates and slide numbers', sp('a') + sp('1 May', { ph: 'type="dt"' }) + sp(p('<a:fld type="slidenum"><a:t>1</a:t></a:fld>')), 'a'],
  ['keeps a second title as text', title('Other'), 'Other'],
  ['reports a video', pic('<a:videoFile/>'), MAP, ['media']],
  ['reports an object, and shows its picture', frame(`<p:oleObj progId="Visio.Drawing">${pic()}</p:oleObj>`), MAP, ['embedded_object']],
  ['reports ink, invisible shapes and missing charts', `${sp('a')}<p:contentPart/>${sp('b', { identity: '<p:cNvPr hidden="1"/>' })}${frame('<c:chart r:id="none"/>')}`, 'a', ['ink', 'hidden_shape', 'missing_member']],
];

for (const [name, shapes, expected, codes = []] of cases) {
  test(name, async () => {
    const { markdown, diagnostics } = await convert(
      'a.pptx',
      makePptx([{ shapes: title('Title') + shapes, links }], resources),
    );
    assert.is(markdown, `## Title\n\n${String(expected)}\n`);
    assert.equal(
      diagnostics.map(({ code }) => code),
      codes,
    );
  });
}

const large = (text, top) => sp(p(r(text, 'sz="3200"')), { at: [0, top, 900, 50] });
const small = sp('Text', { at: [0, 100, 900, 50] });

// oxfmt-ignore
const decks = [
  ['follows the order of the show', [title('One'), title('Two')], '## One\n\n## Two'],
  ['takes an opening title slide as the title', [title('Plan') + sp('Spring', { ph: 'type="subTitle"' })], '# Plan\n\nSpring'],
  ['puts a title on one line', [title(p('One') + p('Two'))], '## One Two'],
  ['takes large text at the top for a missing title', [small + large('Plan', 0)], '## Plan\n\nText'],
  ['numbers a slide whose large text is not at the top', [small + large('Plan', 200)], '## Slide 1\n\nText\n\nPlan'],
  ['marks a hidden slide', [{ shapes: title('One'), attributes: 'show="0"' }], '## One\n\n*Hidden slide*'],
  ['labels speaker notes', [{ shapes: title('One'), links: { n: ['notesSlide', '../notes.xml'] } }], '## One\n\n> **Speaker notes:** Slow down'],
  ['labels comments and replies', [{ shapes: title('One'), links: { c: ['comments', '../classic.xml'], t: ['comments', '../thread.xml'] } }], '## One\n\n> **Comment by Editor:** Why?\n\n> **Comment:** Sure?\n\n> **Reply by Editor:** So.'],
  ['gives a footer where it changes', ['a', 'a', 'b'].map((text) => title('T') + footer(text)), '## T\n\n**Page footer:** a\n\n## T\n\n## T\n\n**Page footer:** b'],
];

for (const [name, slides, expected] of decks) {
  test(name, async () => assert.is((await markdownOf('a.pptx', makePptx(slides, resources))).trimEnd(), expected));
}

for (const extension of ['pptm', 'ppsx', 'ppsm', 'potx', 'potm']) {
  test(`reads .${extension}`, async () =>
    assert.is(await markdownOf(`a.${extension}`, makePptx([title('One')])), '## One\n'));
}

test('says which slide each block is from', async () => {
  const blocks = await blocksOf('a.pptx', makePptx([title('One'), title('Two') + sp('a')]));
  assert.equal(
    blocks.map(({ provenance }) => provenance.slide_no),
    [1, 2, 2],
  );
});

test('reads a slide alone as it does in order', async () => {
  const bytes = makePptx([title('One') + footer('a'), title('Two') + footer('a')]);
  assert.is(await markdownOf('a.pptx', bytes, { pages: '2' }), '## Two\n');
});

test('outlines the titles, and goes on past a damaged slide', async () => {
  const bytes = makePptx([title('One'), '<broken>', { shapes: '', attributes: 'show="0"' }]);
  assert.equal((await open({ bytes }, recorder())).outline(), [
    { title: 'One', level: 2, part: 0 },
    { title: 'Slide 3', level: 2, part: 2, size: 'hidden' },
  ]);
  const { markdown, diagnostics } = await convert('a.pptx', bytes);
  assert.match(markdown, /One[^]*Slide 3/);
  assert.is(diagnostics[0].provenance.slide_no, 2);
});

test('returns a picture whose slide has not been read', async () => {
  const document = await open({ bytes: makePptx([pic()], resources) }, recorder());
  assert.equal(await document.asset('map.png'), { bytes: Buffer.from('picture'), mimeType: 'image/png' });
});

test.run();
