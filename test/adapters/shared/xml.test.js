import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { readXml, requireXml, resolveMember } from '#lib/adapters/shared/package.js';
import { attribute, child, descendants, parseXml, textOf } from '#lib/adapters/shared/xml.js';
import { openZip } from '#lib/adapters/shared/zip.js';
import { failure } from '../../support/convert.js';
import { makeZip } from '../../support/zip.js';

test('finds elements and attributes under any prefix', () => {
  const root = parseXml('<x:a><x:b x:val="1" id="2" y:id="3">one<![CDATA[<]]><x:b>two</x:b></x:b></x:a>', 'test');
  const found = child(root, 'b');
  assert.equal([attribute(found, 'w:val'), attribute(found, 'r:id'), attribute(found, 'x:id')], ['1', '3', undefined]);
  assert.equal(descendants(root, 'b').map(textOf), ['one<two']);
});

test('leaves out ignored elements with all that they hold, and still checks them', () => {
  const ignored = new Set(['x:look']);
  const root = parseXml('<a>one<x:look><x:look/>lost<b/></x:look><look>two</look><x:look/>three</a>', 'test', ignored);
  assert.equal([root.children.length, textOf(root)], [3, 'onetwothree']);
  assert.throws(() => parseXml('<a><x:look><b></x:look></a>', 'test', ignored), /not well-formed/);
});

const refusals = [
  ['markup that is cut short', '<a><b>', 'bad_xml'],
  ['a declared entity', '<!DOCTYPE a [<!ENTITY e "text">]><a>&e;</a>', 'bad_xml'],
  ['nesting past the limit', '<a>'.repeat(300), 'limit_exceeded'],
];

for (const [name, xml, code] of refusals) {
  test(`refuses ${name}`, () =>
    assert.throws(
      () => parseXml(xml, 'part.xml'),
      (error) => error.code === code && error.message.includes('part.xml'),
    ));
}

test('resolves references within the archive', () => {
  const references = ['../b%20c.xml#top', '/d.xml', '../../../e.xml'];
  assert.equal(
    references.map((reference) => resolveMember('x/y/a.xml', reference)),
    ['x/b c.xml', 'd.xml', 'e.xml'],
  );
});

test('reads a part, and names one that is missing', async () => {
  const zip = await openZip(makeZip({ 'a.xml': '<a>é</a>' }));
  assert.is(textOf(await requireXml(zip, 'a.xml')), 'é');
  assert.is(await readXml(zip, 'b.xml'), undefined);
  assert.match((await failure(requireXml(zip, 'b.xml'))).message, 'b.xml');
});

test.run();
