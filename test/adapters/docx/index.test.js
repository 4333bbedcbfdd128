import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { open } from '#lib/adapters/docx/index.js';
import { imagesIn } from '#lib/document/walk.js';
import { makeCompound } from '../../support/compound.js';
import { blocksOf, convert, failure, fixture, markdownOf } from '../../support/convert.js';
import { a, makeDocx, recorder, w } from '../../support/ooxml.js';
import { makeZip } from '../../support/zip.js';

const { p, r, styled } = w;
const refer = (kind, id) => r(`<w:${kind}Reference w:id="${id}"/>`);
const note = (kind, id, content, attributes = '') => `<w:${kind} w:id="${id}" ${attributes}>${content}</w:${kind}>`;
const drawing = (data, properties = '<wp:docPr descr="A map"/>') =>
  r(
    `<w:drawing><wp:inline>${properties}<a:graphic><a:graphicData>${data}</a:graphicData></a:graphic></wp:inline></w:drawing>`,
  );
const pic = (id, alt = '') =>
  `<pic:pic><pic:nvPicPr><pic:cNvPr descr="${alt}"/></pic:nvPicPr><pic:blipFill><a:blip r:embed="${id}"/></pic:blipFill></pic:pic>`;
const box = `<w:txbxContent>${p('boxed')}</w:txbxContent>`;
const vml = (content) => r(`<w:pict>${content}</w:pict>`);
const object = (attributes) => p(r(`<w:object><o:OLEObject ${attributes}/></w:object>`));
const margin = (kind, id, type = 'default') => `<w:${kind}Reference r:id="${id}" w:type="${type}"/>`;
const section = (...content) => `<w:sectPr>${content.join('')}</w:sectPr>`;
const MAP = '![A map](moonbitmark-asset://map.png)';

const resources = {
  parts: {
    footnotes: note('footnote', 5, p('Fifth')) + note('footnote', 2, p(r('Second') + refer('footnote', 2))),
    endnotes: note('endnote', 2, p('Last')),
    comments:
      note('comment', 0, p('Why?'), 'w:author="Editor"') + note('comment', 1, `<w:p w14:paraId="B">${r('So.')}</w:p>`),
    commentsExtended: '<w15:commentEx w15:paraId="B" w15:paraIdParent="A"/>',
    settings: '',
  },
  links: {
    map: ['image', 'media/map.png'],
    site: ['hyperlink', 'https://example.org/'],
    head: ['header', 'head.xml'],
    foot: ['footer', 'foot.xml'],
    chart: ['chart', 'chart.xml'],
    html: ['aFChunk', 'chunk.html'],
    inner: ['oleObject', 'inner.bin'],
    long: ['package', 'long.docx'],
  },
  files: {
    'word/media/map.png': 'picture',
    'word/head.xml': `<w:hdr>${p('Draft')}</w:hdr>`,
    'word/foot.xml': `<w:ftr>${p('Page 1 of 9')}${p('Call 555 010 020')}</w:ftr>`,
    'word/chart.xml': '<c:chartSpace><c:chart>',
    'word/chunk.html': '<!doctype html><h2>Imported</h2><p>text</p>',
    'word/inner.bin': makeCompound({ Package: makeDocx(p('inside')) }),
    'word/long.docx': makeDocx(p('word '.repeat(5000))),
  },
};

// oxfmt-ignore
const cases = [
  ['numbers notes in the order of the text', p(r('a') + refer('footnote', 5) + refer('endnote', 2) + refer('footnote', 5)), 'a[^1][^endnote-1][^1]\n\n[^1]: Fifth\n\n[^endnote-1]: Last'],
  ['keeps each note in the section that refers to it', styled('Heading1', 'A') + p(r('a') + refer('footnote', 5)) + styled('Heading1', r('B') + refer('endnote', 2)), '# A\n\na[^1]\n\n[^1]: Fifth\n\n# B[^endnote-1]\n\n[^endnote-1]: Last'],
  ['writes a note that refers to itself once', p(r('a') + refer('footnote', 2)), 'a[^1]\n\n[^1]: Second', ['missing_note']],
  ['labels comments and replies', p(r('a') + refer('comment', 0) + refer('comment', 1)), 'a[^comment-1][^comment-2]\n\n[^comment-1]: **Comment by Editor:** Why?\n\n[^comment-2]: **Reply:** So.'],
  ['reports a note that is missing', p(r('a') + refer('footnote', 9)), 'a', ['missing_note']],
  ['reads a picture with its description', p(drawing(pic('map'))), MAP],
  ['reads a picture that is a link', p(drawing(pic('map'), '<wp:docPr title="A map"><a:hlinkClick r:id="site"/></wp:docPr>')), `[${MAP}](https://example.org/)`],
  ['describes each picture of a group by itself', p(drawing(`<wpg:wgp>${pic('map', 'A map')}</wpg:wgp>`, '<wp:docPr descr="Group"/>')), MAP],
  ['reads a VML picture', p(vml('<v:shape alt="A map"><v:imagedata r:id="map"/></v:shape>')), MAP],
  ['moves a picture out of its heading', styled('Heading1', drawing(pic('map')) + r('Route')), `# Route\n\n${MAP}`],
  ['reports a picture that is missing', p(r('a') + drawing(pic('none'))), 'a', ['missing_picture']],
  ['reads a text box once, after its paragraph', p(`${r('a')}<mc:AlternateContent><mc:Choice Requires="wps">${drawing(box)}</mc:Choice><mc:Fallback>${vml(box)}</mc:Fallback></mc:AlternateContent>${r('b')}`), 'ab\n\nboxed'],
  ['takes the fallback of an extension that it does not know', p(`<mc:AlternateContent><mc:Choice Requires="w99">${r('new')}</mc:Choice><mc:Fallback>${r('old')}</mc:Fallback></mc:AlternateContent>`), 'old'],
  ['reads the text on a canvas', p(drawing(`<lc:lockedCanvas><a:txBody>${a.p('label')}</a:txBody></lc:lockedCanvas>`)), 'label'],
  ['reads WordArt and rules', p(vml('<v:shape><v:textpath string="Sale"/></v:shape>')) + p(vml('<v:rect o:hr="t"/>')), 'Sale\n\n***'],
  ['goes on past a damaged chart', p(drawing('<c:chart r:id="chart"/>')) + p('rest'), 'rest', ['bad_xml']],
  ['reports what it cannot show', p(r('a') + drawing('<w14:contentPart/>') + '<w:subDoc/>') + '<w:altChunk r:id="none"/>', 'a', ['ink', 'subdocument', 'missing_member']],
  ['reads imported HTML in its place', `${p('a')}<w:altChunk r:id="html"/>${p('b')}`, 'a\n\n## Imported\n\ntext\n\nb'],
  ['reads an embedded document', object('ProgID="Word.Document.12" r:id="inner"'), '> **Embedded document:** inside'],
  ['reports an embedded document that is an icon', p('a') + object('ProgID="Word.Document.12" DrawAspect="Icon" r:id="inner"'), 'a', ['embedded_object']],
  ['reports an embedded document that is long', p('a') + object('ProgID="Word.Document.12" r:id="long"'), 'a', ['embedded_object']],
  ['gives headers and footers once, without page numbers', p('a', section(margin('footer', 'foot'), margin('header', 'head'))) + p('b') + section(margin('header', 'head')), 'a\n\nb\n\n**Page header:** Draft\n\n**Page footer:** Call 555 010 020'],
  ['leaves out headers that are switched off', p('a') + section(margin('header', 'head', 'first'), margin('footer', 'foot', 'even')), 'a'],
  ['shows the header of a first page', p('a') + section(margin('header', 'head', 'first'), '<w:titlePg/>'), 'a\n\n**Page header:** Draft'],
];

for (const [name, body, expected, codes = []] of cases) {
  test(name, async () => {
    const { markdown, diagnostics } = await convert('a.docx', makeDocx(body, resources));
    assert.is(markdown, `${String(expected)}\n`);
    assert.equal(
      diagnostics.map(({ code }) => code),
      codes,
    );
  });
}

test('gives a header the role of a footer', async () => {
  const blocks = await blocksOf('a.docx', makeDocx(p('a') + section(margin('header', 'head')), resources));
  assert.is(blocks[1].role, 'FooterLike');
});

test('returns its own pictures and those of an embedded document', async () => {
  const files = {
    ...resources.files,
    'word/inner.bin': makeDocx(p(drawing(pic('map'))), { ...resources, files: { 'word/media/map.png': 'inner' } }),
  };
  const bytes = makeDocx(p(drawing(pic('map'))) + object('ProgID="Word.Document.12" r:id="inner"'), {
    ...resources,
    files,
  });
  const context = { ...recorder(), openNested: (input) => open(input, context) };
  const document = await open({ bytes }, context);
  const pictures = await Promise.all(
    imagesIn(await blocksOf('a.docx', bytes)).map(async ({ url }) => document.asset(url.split('//')[1])),
  );
  assert.equal(
    pictures.map((picture) => `${picture.mimeType} ${Buffer.from(picture.bytes).toString()}`),
    ['image/png picture', 'image/png inner'],
  );
  assert.is(await document.asset('none.png'), undefined);
});

test('reads the core properties, and goes on without damaged ones', async () => {
  const withCore = (xml) => convert('a.docx', makeDocx(p('a'), { files: { 'core.xml': xml } }));
  const { title, metadata } = await withCore(
    '<cp:core><dc:title>Plan</dc:title><dc:creator>Works</dc:creator><dc:subject/></cp:core>',
  );
  assert.equal([title, metadata], ['Plan', { author: 'Works' }]);
  assert.is((await withCore('<cp:core>')).diagnostics[0].code, 'unreadable_properties');
});

test('reads a strict file with its own prefix and part names', async () => {
  const bytes = makeZip({
    '[Content_Types].xml':
      '<Types><Override ContentType="application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml"/></Types>',
    '_rels/.rels':
      '<Relationships><Relationship Id="a" Type="http://purl.oclc.org/ooxml/officeDocument/relationships/officeDocument" Target="/text/Main%20Part.xml"/></Relationships>',
    'text/main part.xml': Buffer.from(
      `\ufeff<w:document><w:body>${styled('Heading1', 'Größe')}</w:body></w:document>`.replaceAll('w:', 'ns0:'),
      'utf16le',
    ),
  });
  assert.is(await markdownOf('a.docx', bytes), '# Größe\n');
});

for (const extension of ['docm', 'dotx', 'dotm']) {
  test(`reads .${extension}`, async () => assert.is(await markdownOf(`a.${extension}`, makeDocx(p('a'))), 'a\n'));
}

test('yields its first run before it parses the rest', async () => {
  const document = await open({ bytes: makeDocx(`${p('text').repeat(3000)}<broken>`) }, recorder());
  const runs = document.read(0, recorder());
  assert.is((await runs.next()).value[0].inlines[0].text, 'text');
  const drain = async () => {
    while (!(await runs.next()).done);
  };
  assert.is((await failure(drain())).code, 'bad_xml');
});

test('joins paragraphs across any cut between batches', async () => {
  const pair = p('a', '<w:rPr><w:del/></w:rPr>') + p('b');
  assert.is(await markdownOf('a.docx', makeDocx(pair.repeat(1000))), `${Array(1000).fill('ab').join('\n\n')}\n`);
});

test('refuses a document with no body', async () => {
  const error = await failure(convert('a.docx', makeZip({ 'word/document.xml': '<w:document/>' })));
  assert.is(error.code, 'no_body');
});

test('leaves the whole of mammoth usable in the same process', async () => {
  const { default: mammoth } = await import('mammoth');
  assert.match((await mammoth.extractRawText({ path: fixture('documents/sample.docx') })).value, 'Never run it dry.');
});

test.run();
