// Each job beside its peer. Ours goes through a warm server on stdio, on a file that it has not cached.
import { existsSync, readdirSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { tempFolder } from '../support/server.js';
import {
  COMMAND,
  connect,
  fresh,
  generated,
  header,
  HERE,
  ms,
  peakMemory,
  race,
  ratio,
  row,
  runProgram,
} from './harness.js';

export const REFERENCE = '/usr/share/debian-reference/debian-reference.en.pdf';
export const REFMAN = '/usr/share/R/doc/manual/fullrefman.pdf';
const peerProgram = (name) => join(HERE, 'node_modules', '.bin', name);
const PEER_LIBRARIES = join(HERE, 'peer.js');

const convert = (args) => (server, uri) => server.call('convert_to_markdown', { uri, ...args });
const search = (query) => (server, uri) => server.call('search_document', { uri, query });
const whole = convert({ mode: 'full' });
const library = (name) => ({ name, program: PEER_LIBRARIES, job: (server, uri) => server.call(name, { uri }) });
const anydoc = library('anydoc');

const excel = {
  name: 'excel-mcp-server',
  program: peerProgram('excel-mcp-server'),
  async job(server, fileAbsolutePath) {
    await server.call('excel_describe_sheets', { fileAbsolutePath });
    await server.call('excel_read_sheet', { fileAbsolutePath, sheetName: 'Summary' });
  },
};

async function smallSheet(server, uri) {
  await server.call('inspect_document', { uri });
  await convert({ sheet: 'Summary' })(server, uri);
}

/** Its name, its input, our job, the peer, and what we have done with the file before the clock starts. */
const JOBS = [
  ['Preview of 261 pages', () => REFERENCE, convert(), anydoc],
  ['Preview of 2,415 pages', () => REFMAN, convert(), anydoc],
  ['Page 1,500 of 2,415', () => REFMAN, convert({ pages: '1500' }), anydoc],
  ['First search in 261 pages', () => REFERENCE, search('default umask value'), anydoc],
  ['Later search', () => REFERENCE, search('sticky bit directory'), anydoc, search('umask')],
  ['Later section', () => REFERENCE, convert({ section: 'Timestamps' }), anydoc, search('umask')],
  ['Later window', () => REFERENCE, convert({ pages: '100-' }), anydoc, search('umask')],
  ['List sheets, read a small one', () => generated('xlsx'), smallSheet, excel],
  ['Whole PDF, 261 pages', () => REFERENCE, whole, anydoc],
  ['Whole PDF, 2,415 pages', () => REFMAN, whole, anydoc],
  ['CSV, 200,000 rows', () => generated('csv'), whole, anydoc],
  ['XLSX, 20,000 rows', () => generated('xlsx'), whole, anydoc],
  ['PPTX, 600 slides', () => generated('pptx'), whole, anydoc],
  ['DOCX, 10 MB of XML', () => generated('docx'), whole, anydoc],
  ['EPUB, 60 chapters', () => generated('epub'), whole, anydoc],
  ['HTML, 1 MB', () => generated('html'), whole, library('markitdown-ts')],
];

const report = (name, peer, [ours, theirs], memory = ['', '']) =>
  row(name, peer, ms(ours), ms(theirs), ratio(theirs / ours), ...memory);

async function compare([name, input, job, peer, before]) {
  const path = input();
  if (!existsSync(path)) return row(name, `not run: ${path} is missing`);
  const servers = [await connect(), await connect(peer.program)];
  const jobs = [job, peer.job].map((run, i) => (uri) => run(servers[i], uri));
  async function prepare(i) {
    const copy = fresh(path);
    if (i === 0) await before?.(servers[0], copy);
    return copy;
  }
  try {
    // Memory first, before the cache has filled with copies.
    const memory = [];
    for (const [i, { pid }] of servers.entries()) memory.push(await peakMemory(pid, jobs[i](await prepare(i))));
    report(name, peer.name, await race(jobs, prepare), memory);
  } catch (error) {
    row(name, `failed: ${error.message.slice(0, 100)}`);
  }
  await Promise.all(servers.map((server) => server.close()));
}

async function startUp() {
  const start = (program) => async () => {
    const server = await connect(program);
    await server.request('tools/list');
    const at = performance.now();
    await server.close();
    return { at };
  };
  report('Start to `tools/list`', 'pdf-reader-mcp', await race([start(), start(peerProgram('pdf-reader-mcp'))]));
}

async function batch(folder) {
  const input = folder ?? dirname(Array.from({ length: 118 }, (_, i) => generated('pdf', 0, `pages/${i}.pdf`))[0]);
  const pdfs = readdirSync(input).filter((name) => name.endsWith('.pdf'));
  const jobs = [
    () => runProgram(COMMAND, '--ocr', 'off', '--out-dir', tempFolder(), ...pdfs.map((name) => join(input, name))),
    () =>
      runProgram(
        peerProgram('liteparse'),
        'batch-parse',
        '--format',
        'markdown',
        '--no-ocr',
        '--extension',
        '.pdf',
        input,
        tempFolder(),
      ),
  ];
  const memory = [];
  for (const job of jobs) {
    const running = job();
    memory.push(await peakMemory(running.pid, running));
  }
  report(`The command on ${pdfs.length} PDFs, start included`, 'liteparse', await race(jobs), memory);
}

/** With a `folder`, its documents are converted whole instead, and its PDFs also as one batch. */
export async function comparePeers(wanted, folder) {
  header('Job', 'Peer', 'Ours, ms', 'Peer, ms', 'Ratio', 'Ours, MB', 'Peer, MB');
  const own = folder ? readdirSync(folder).map((name) => join(folder, name)) : [];
  const jobs = folder
    ? own.map((path) => [basename(path), () => path, whole, /\.html?$/.test(path) ? library('markitdown-ts') : anydoc])
    : JOBS;
  if (!folder && wanted('start')) await startUp();
  for (const job of jobs) if (wanted(job[0])) await compare(job);
  if (wanted('batch') && (!folder || own.some((path) => path.endsWith('.pdf')))) await batch(folder);
}
