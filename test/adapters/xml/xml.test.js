import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { convert, markdownOf } from '../../support/convert.js';

const asWritten = [
  ['data', '<?xml version="1.0"?>\n<a b="1">\n  <!-- c -->\n  <d>&amp;</d>\n</a>', []],
  ['declared entities, unexpanded', '<!DOCTYPE a [<!ENTITY e SYSTEM "other.txt">]>\n<a>&e;</a>', []],
  ['a file that is cut short', '<a><b>', ['bad_xml']],
  ['a root that only shares a feed’s name', '<feed><hay/></feed>', []],
];
for (const [name, xml, codes] of asWritten) {
  test(`shows ${String(name)} as written`, async () => {
    const { markdown, diagnostics } = await convert('a.xml', xml);
    assert.is(markdown, `\`\`\`xml\n${String(xml)}\n\`\`\`\n`);
    assert.equal(
      diagnostics.map(({ code }) => code),
      codes,
    );
  });
}

test('cuts an endless line between elements', async () => {
  const xml = `<a>${'<b c="1">some text</b>'.repeat(200)}</a>`;
  const lines = (await markdownOf('a.xml', xml)).split('\n').slice(1, -2);
  assert.is(lines.join(''), xml);
  assert.ok(lines.every((line) => line.length < 200));
});

test('honours a declared encoding', async () => {
  const xml = Buffer.from('<?xml version="1.0" encoding="koi8-r"?><a>\xed\xcf\xd2\xc5</a>', 'latin1');
  assert.match(await markdownOf('a.xml', xml), '<a>Море</a>');
});

test('reads RSS as a section for each item', async () => {
  const item =
    '<item><title>Gale</title><guid>1</guid><pubDate>Mon</pubDate><description>It blew […]</description>' +
    '<content:encoded><![CDATA[<p>It blew <b>hard</b>.</p><h1>After</h1>]]></content:encoded></item>';
  assert.is(
    await markdownOf('a.xml', `<rss><channel><title>Port</title>${item}</channel></rss>`),
    '# Port\n\n## Gale\n\n**pubDate:** Mon\n\nIt blew **hard**.\n\n### After\n',
  );
});

test('reads Atom’s three kinds of text', async () => {
  const entry =
    '<entry><title type="html">A &amp;amp; B</title><author><name>Port</name></author><summary>1 &lt;b 2</summary>' +
    '<content type="xhtml"><div><em>c</em></div></content></entry>';
  assert.is(
    await markdownOf('a.xml', `<feed xmlns="http://www.w3.org/2005/Atom"><title>F</title>${entry}</feed>`),
    '# F\n\n## A & B\n\n**author:** Port\n\n1 \\<b 2\n\n*c*\n',
  );
});

test.run();
