// A document that names a file or an address never makes us open it.
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { makeEpub, xhtml } from '../support/books.js';
import { makeOdf, p } from '../support/odf.js';
import { a, makeDocx, makePptx, w } from '../support/ooxml.js';
import { makePdf, picture, stream, text } from '../support/pdf.js';
import { localServer, tempFolder } from '../support/server.js';
import { makeXlsx, rowsXml, worksheet } from '../support/workbook.js';
import { makeZip } from '../support/zip.js';

const SECRET = 'SECRET-7391';
const folder = tempFolder();
const secretPath = join(folder, 'private.txt');
writeFileSync(secretPath, SECRET);

const requests = [];
const site = createServer((request, response) => response.end(requests.push(request.url) && SECRET));
await once(site.listen(0, '127.0.0.1'), 'listening');
const server = localServer({ ALLOWED_ROOTS: folder, ALLOW_HTTP: '1', ALLOW_PRIVATE_URLS: '1' });
test.after(() => Promise.all([site.close(), server.close()]));

const TARGETS = [`http://127.0.0.1:${site.address().port}/private.txt`, pathToFileURL(secretPath).href, 'private.txt'];

const dtd = (target) =>
  `<!DOCTYPE a SYSTEM "${target}" [<!ENTITY e SYSTEM "${target}"><!ENTITY % p SYSTEM "${target}">%p;]>`;
const include = (target) => `<xi:include xmlns:xi="http://www.w3.org/2001/XInclude" href="${target}" parse="text"/>`;
const embeds = (target) =>
  `<p>Body</p><link rel="stylesheet" href="${target}"/><style>@import "${target}";</style><script src="${target}"></script>
  <img alt="a" src="${target}"/><iframe src="${target}"></iframe><object data="${target}"></object>`;
const svg = (target) =>
  `<svg xmlns="http://www.w3.org/2000/svg" width="99" height="99"><image href="${target}" width="99" height="99"/><text>${include(target)}</text></svg>`;
const blip = '<a:blip r:link="x"/>';
const field = (code) => w.p(`<w:fldSimple w:instr="${code}">${w.r('Body')}</w:fldSimple>`);
const odfLinks = (target) =>
  ['image', 'object'].map((kind) => `<draw:frame><draw:${kind} xlink:href="${target}"/></draw:frame>`).join('');

// oxfmt-ignore
const cases = [
  ['a.xml', 'external entities', (target) => `${dtd(target)}<a>&e;${include(target)}</a>`],
  ['a.rss', 'external entities', (target) => `${dtd(target)}<rss><channel><item><title>&e;</title></item></channel></rss>`],
  ['a.docx', 'external entities', (target) => makeDocx('', { files: { 'word/document.xml': `${dtd(target)}<w:document><w:body>${w.p('&e;')}</w:body></w:document>` } })],
  ['a.xlsx', 'external entities', (target) => makeXlsx({ S: dtd(target) + worksheet(rowsXml([['&e;']])) })],
  ['a.fodt', 'external entities', (target) => `${dtd(target)}<office:document office:mimetype="application/vnd.oasis.opendocument.text"><office:body><office:text>${p('&e;')}</office:text></office:body></office:document>`],
  ['a.epub', 'external entities', (target) => makeEpub({ 'a.xhtml': `${dtd(target)}<html><body><p>&e;</p></body></html>` })],
  ['a.html', 'pictures, frames and styles', embeds],
  ['a.html', 'a drawing that embeds', (target) => `<img alt="a" src="data:image/svg+xml;base64,${btoa(svg(target))}">`],
  ['a.epub', 'pictures, frames and a chapter', (target) => makeEpub({ 'a.xhtml': xhtml(embeds(target)), [target]: undefined })],
  ['a.md', 'a picture', (target) => `![a](${target})`],
  ['a.eml', 'an external body', (target) => `From: a@a.example\nContent-Type: multipart/mixed; boundary=b\n\n--b\nContent-Type: text/html\n\n${embeds(target)}\n--b\nContent-Type: message/external-body; access-type=URL; URL="${target}"\n\n--b--`],
  ['a.docx', 'a linked picture', (target) => makeDocx(w.p(w.r(`<w:drawing><wp:inline><a:graphic><a:graphicData><pic:pic><pic:blipFill>${blip}</pic:blipFill></pic:pic></a:graphicData></a:graphic></wp:inline></w:drawing>`)), { links: { x: ['image', target] } })],
  ['a.docx', 'included text', (target) => makeDocx(`${field(`INCLUDETEXT ${target}`)}<w:altChunk r:id="x"/>${w.p('<w:subDoc r:id="x"/>')}`, { links: { x: ['aFChunk', target] } })],
  ['a.pptx', 'a linked picture', (target) => makePptx([{ shapes: `${a.sp('Body')}<p:pic><p:blipFill>${blip}</p:blipFill></p:pic>`, links: { x: ['image', target] } }])],
  ['a.xlsx', 'a formula that fetches', (target) => makeXlsx({ S: worksheet(`<row><c><f>WEBSERVICE("${target}")</f></c></row>`) }, { links: { x: ['externalLink', target] } })],
  ['a.odt', 'linked sections and objects', (target) => makeOdf('text', `<text:section><text:section-source xlink:href="${target}"/></text:section>${p(`Body${odfLinks(target)}`)}`)],
  ['a.rtf', 'included text and pictures', (target) => `{\\rtf1 Body${['TEXT', 'PICTURE'].map((kind) => `{\\field{\\*\\fldinst INCLUDE${kind} "${target}"}{\\fldrslt }}`).join('')}}`],
  ['a.pdf', 'an external stream and an opening action', (target) => makePdf([{ content: [text('Body', 72, 100), picture('X', 72, 200, 99, 99)], resources: '/XObject << /X @x >>' }], { catalog: `/OpenAction << /S /URI /URI (${target}) >>`, objects: { x: stream('', `/Subtype /Form /F << /FS /URL /F (${target}) >>`) } })],
  ['a.zip', 'a member named as a path', (target) => makeZip({ [`../${target}`]: '', [target]: '' })],
];

for (const [name, subject, make] of cases) {
  test(`${name} with ${subject} opens nothing`, async () => {
    for (const target of TARGETS) {
      const uri = join(folder, name);
      writeFileSync(uri, make(target));
      const reply = JSON.stringify(await server.call('convert_to_markdown', { uri }));
      const assets = [...reply.matchAll(/moonbitmark-asset:\/\/([^)]+)/g)].map(([, asset]) => asset);
      const others = await Promise.all([
        server.call('compare_with_baseline', { uri }),
        ...[...assets, target].map((asset) => server.call('view_image', { uri, asset })),
      ]);
      assert.not.match(reply + JSON.stringify(others), SECRET);
      assert.equal(requests, []);
    }
  });
}

test('the same targets are read when the caller names them', async () => {
  for (const uri of TARGETS.slice(0, 2)) {
    assert.match((await server.json('convert_to_markdown', { uri })).content, SECRET);
  }
});

test.run();
