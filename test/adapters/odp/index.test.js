import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { open } from '#lib/adapters/odp/index.js';
import { blocksOf, markdownOf } from '../../support/convert.js';
import { list, makeOdf, p, style } from '../../support/odf.js';

const AUTOMATIC = `${style('text', 'Large', 'fo:font-size="40pt"')}${style('drawing-page', 'Hidden', 'presentation:visibility="hidden"')}
<style:style style:family="presentation" style:name="Steps"><style:graphic-properties><text:list-style><text:list-level-style-number text:level="1" style:num-format="1" style:num-suffix="."/></text:list-style></style:graphic-properties></style:style>`;

const at = (x, y) => `svg:x="${x}cm" svg:y="${y}cm"`;
const box = (attributes, content, more = '') =>
  `<draw:frame svg:width="8cm" svg:height="2cm" ${attributes}><draw:text-box>${content}</draw:text-box>${more}</draw:frame>`;
const title = (content) => box(`${at(0, 0)} presentation:class="title"`, content);
const page = (content, attributes = '') => `<draw:page ${attributes}>${content}</draw:page>`;
const odp = (...pages) => makeOdf('presentation', pages.join(''), { automatic: AUTOMATIC });
const titled = (...shapes) => odp(page(title(p('T')) + shapes.join('')));
const NUMBER = '<text:page-number>&lt;number&gt;</text:page-number>';

// oxfmt-ignore
const cases = [
  ['a title of several paragraphs is one', odp(page(title(p('a') + list('', 'b')))), '## a b'],
  ['large text at the top stands in for a title', odp(page(box(at(0, 5), p('b')) + box(at(0, 0), p('<text:span text:style-name="Large">a</text:span>')))), '## a\n\nb'],
  ['an empty placeholder and a hidden shape are left out', titled(box('presentation:placeholder="true"', p('Click')), box('draw:display="none"', p('x'))), '## T'],
  ['a slide number shows in text and not alone', titled(box(at(0, 4), p(`No. ${NUMBER}`)), box(at(0, 8), p(NUMBER))), '## T\n\nNo. 1'],
  ["a list takes its shape's style, and an empty item has no number", titled(box(`${at(0, 4)} presentation:style-name="Steps"`, list('', 'a', '', 'b'))), '## T\n\n1. a\n2. b'],
  ['a turned shape is placed by its transform', titled(box('draw:transform="rotate (1.5708) translate (0cm 20cm)"', p('low')), box(at(0, 4), p('high'))), '## T\n\nhigh\n\nlow'],
  ['a group is read together', titled(`<draw:g>${box(at(0, 4), p('a'))}${box(at(0, 12), p('b'))}</draw:g>`, box(at(12, 8), p('c'))), '## T\n\na\n\nb\n\nc'],
  ['a click on a shape is a link', titled(box(at(0, 4), p('go'), '<office:event-listeners><presentation:event-listener xlink:href="https://example.org"/></office:event-listeners>')), '## T\n\n[go](https://example.org)'],
  ['a footer shows where it first appears', odp(...['A', 'B'].map((name) => page(title(p(name)) + box('presentation:class="footer"', p('Draft'))))), '## A\n\n**Page footer:** Draft\n\n## B'],
];

for (const [name, bytes, expected] of cases) {
  test(name, async () => assert.is(await markdownOf('a.odp', bytes), `${expected}\n`));
}

test('slides are parts, with their titles as the outline', async () => {
  const bytes = odp(page(title(p('A'))), page('', 'draw:style-name="Hidden"'));
  assert.equal((await open({ bytes, name: '' })).outline(), [
    { title: 'A', level: 2, part: 0 },
    { title: 'Slide 2', level: 2, part: 1, size: 'hidden' },
  ]);
  const [block] = await blocksOf('a.odp', bytes, { pages: '2' });
  assert.is(block.provenance.slide_no, 2);
});

test.run();
