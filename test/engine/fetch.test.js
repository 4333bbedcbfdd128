import { once } from 'node:events';
import { createServer } from 'node:http';
import { brotliCompressSync, gzipSync } from 'node:zlib';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { fetchDocument, isPublicAddress } from '#lib/engine/fetch.js';
import { converter, failure } from '../support/convert.js';
import { makePdf, text } from '../support/pdf.js';
import { localServer } from '../support/server.js';

// oxfmt-ignore
const NOT_PUBLIC = ['127.0.0.1', '0.0.0.0', '10.1.2.3', '172.16.0.1', '192.168.1.1', '169.254.0.9', '100.64.0.1', '224.0.0.1', '255.255.255.255',
  '::', '::1', 'fe80::1', 'fd00::1', '::ffff:127.0.0.1', '::ffff:a00:1', '::7f00:1', '64:ff9b::a00:1', '2002:7f00:1::'];

test('only ordinary internet addresses are public', () => {
  assert.equal(NOT_PUBLIC.filter(isPublicAddress), []);
  assert.ok(['93.184.216.34', '172.32.0.1', '2606:2800:220:1::1', '::ffff:93.184.216.34'].every(isPublicAddress));
});

const send = (headers, body) => (response) => response.writeHead(200, headers).end(body);
const redirect = (location) => (response) => response.writeHead(302, { location }).end();
const ROUTES = {
  '/paper.html': send({ 'content-type': 'text/html' }, makePdf([[text('A PDF all the same.', 72, 200)]])),
  '/docs/page': send(
    { 'content-type': 'text/html; charset=windows-1251', 'content-encoding': 'gzip' },
    gzipSync(Buffer.from('<p><a href="../b">\xc4\xe0</a>', 'latin1')),
  ),
  '/export': send(
    { 'content-disposition': 'attachment; filename="../rates.csv"', 'content-encoding': 'br' },
    brotliCompressSync('a,b\n1,2'),
  ),
  '/bomb': send({ 'content-encoding': 'gzip' }, gzipSync(Buffer.alloc(5e6))),
  '/nonce': (response) => send({}, `<!DOCTYPE html><!-- ${requested.length} --><p>one<p>two`)(response),
  '/moved': redirect('/docs/page'),
  '/loop': redirect('/loop'),
  '/to-file': redirect('file:///etc/hostname'),
  '/slow': (response) => response.writeHead(200).write('a'),
  '/cut': (response) => response.writeHead(200, { 'content-length': 99 }).write('a', () => response.destroy()),
};
const requested = [];
const server = createServer((request, response) => {
  requested.push(request.url);
  (ROUTES[request.url] ?? (() => response.writeHead(404).end()))(response);
});
let base;
test.before(async () => {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  base = `http://127.0.0.1:${server.address().port}`;
});
test.after(() => server.close().closeAllConnections());

test('the bytes say what it is', async () =>
  assert.is((await converter.convert(`${base}/paper.html`)).markdown, 'A PDF all the same.\n'));

test('the charset is honoured, and links are resolved against where it ended up', async () => {
  assert.is((await converter.convert(new URL('/moved', base))).markdown, `[Да](${base}/b)\n`);
});

test('an offered file name picks the format', async () =>
  assert.is((await converter.convert(`${base}/export`)).format, 'csv'));

test('a cursor goes on in the page that was fetched', async () => {
  const { json, close } = localServer({ ALLOW_HTTP: '1', ALLOW_PRIVATE_URLS: '1' });
  const uri = `${base}/nonce`;
  const cursor = (await json('convert_to_markdown', { uri, max_chars: 5 })).diagnostics.next_cursor;
  assert.is((await json('convert_to_markdown', { uri, cursor }).finally(close)).content, '\ntwo\n');
});

const failures = [
  ['/none', /answered 404/],
  ['/loop', /redirects limit/],
  ['/to-file', /redirects to a file: URL/],
  ['/bomb', /fileBytes limit/],
  ['/cut', /could not be fetched/],
  ['/slow', /fetchMs limit/, 50],
];
for (const [path, message, timeoutMs] of failures) {
  test(`refuses ${path}`, async () =>
    assert.match(
      (await failure(fetchDocument(base + path, { allowPrivate: true, maxBytes: 1e6, timeoutMs }))).message,
      message,
    ));
}

test('a private address is never connected to, however it is spelled', async () => {
  requested.length = 0;
  for (const host of ['127.0.0.1', 'localhost', '2130706433', '0x7f.1', '[::ffff:127.0.0.1]']) {
    assert.is(
      (await failure(fetchDocument(`${base.replace('127.0.0.1', host)}/export`, { allowPrivate: false }))).code,
      'private_address',
    );
  }
  assert.equal(requested, []);
});

test('the address is checked again after a redirect', async () => {
  requested.length = 0;
  const isPublic = () => requested.length === 0;
  assert.is((await failure(fetchDocument(`${base}/moved`, { allowPrivate: false, isPublic }))).code, 'private_address');
  assert.equal(requested, ['/moved']);
});

test.run();
