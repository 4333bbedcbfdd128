// Our interfaces beside one another, and how time and memory grow.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { Converter } from '../../dist/index.js';
import { httpServer, ROOT, toolCall } from '../support/server.js';
import { GENERATORS } from './generate.js';
import {
  COMMAND,
  connect,
  fresh,
  generated,
  header,
  ms,
  peakMemory,
  race,
  ratio,
  row,
  runProgram,
  SETTINGS,
} from './harness.js';
import { REFMAN } from './peers.js';

const SAMPLES = join(ROOT, 'fixtures', 'documents');

async function withInterfaces(use) {
  const [stdio, http, library] = [await connect(), await httpServer({ settings: SETTINGS }), new Converter()];
  const callers = [stdio.call, async (name, args) => (await http.post(toolCall(1, name, args))).json()];
  await use(callers, library).finally(() => Promise.all([stdio.close(), http.stop()]));
  library.close();
}

/** With a `folder`, its documents stand in for the samples and the generated inputs. */
export const compareInterfaces = (wanted, folder) =>
  withInterfaces(async (callers, library) => {
    header('Whole conversion, ms', 'stdio', 'HTTP', 'Library', 'Command, cold');
    const inputs = [
      ...readdirSync(folder ?? SAMPLES).map((name) => join(folder ?? SAMPLES, name)),
      ...(folder ? [] : Object.keys(GENERATORS)).map((extension) => generated(extension)),
    ];
    for (const path of inputs.filter((input) => wanted(basename(input)))) {
      const served = callers.map((call) => (uri) => call('convert_to_markdown', { uri, mode: 'full' }));
      const times = await race([...served, (uri) => library.convert(uri), (uri) => runProgram(COMMAND, uri)], () =>
        fresh(path),
      );
      row(basename(path).replace(/^1\./, 'large '), ...times.map(ms));
    }
  });

const upload = (uri) => ({ filename: 'a.pdf', data_base64: readFileSync(uri, 'base64') });
/** Its name and arguments, and the library's method and the command's flag where they do the same. */
const TOOLS = [
  ['inspect_document', (uri) => ({ uri }), (library, uri) => library.inspect(uri)],
  [
    'search_document',
    (uri) => ({ uri, query: 'harbour pilot' }),
    (library, uri) => library.search(uri, 'harbour pilot'),
  ],
  ['extract_tables', (uri) => ({ uri, pages: '1' }), (library, uri) => library.tables(uri, { pages: '1' })],
  [
    'extract_structure',
    (uri) => ({ uri, pages: '1' }),
    (library, uri) => library.structure(uri, { pages: '1' }),
    '--dump-semantic',
  ],
  [
    'dump_normalized_ast',
    (uri) => ({ uri, pages: '1' }),
    (library, uri) => library.tree(uri, { pages: '1' }),
    '--dump-ast',
  ],
  ['view_image', (uri) => ({ uri })],
  ['compare_with_baseline', (uri) => ({ uri })],
  ['upload_document', upload],
  ['convert_uploaded_document', (uri) => ({ ...upload(uri), filename: basename(uri) })],
];

export const compareTools = (wanted) =>
  withInterfaces(async (callers, library) => {
    header('Tool, ms', 'PDF pages', 'stdio', 'HTTP', 'Library', 'Command, cold');
    for (const [name, args, method, flag] of TOOLS.filter(([tool]) => wanted(tool))) {
      for (const size of [0, 1]) {
        const jobs = callers.map((call) => (uri) => call(name, args(uri)));
        if (method) jobs.push((uri) => method(library, uri));
        if (flag) jobs.push((uri) => runProgram(COMMAND, flag, '--pages', '1', uri));
        const times = await race(jobs, () => fresh(generated('pdf', size)));
        row(name, size ? 300 : 1, ...[...times.map(ms), '', ''].slice(0, 4));
      }
    }
  });

export async function measureGrowth(wanted) {
  header('Ten times the input', 'Small, ms', 'Large, ms', 'Factor');
  const library = new Converter({ cacheBytes: 0 });
  for (const extension of Object.keys(GENERATORS).filter(wanted)) {
    const paths = [generated(extension, 0.5), generated(extension, 5)];
    const [small, large] = await race(
      paths.map(() => (uri) => library.convert(uri)),
      (i) => fresh(paths[i]),
    );
    row(extension, ms(small), ms(large), ratio(large / small));
  }
  library.close();
}

export async function measureCommand() {
  header('The command', 'ms', 'MB over all processes');
  const small = [generated('docx', 0.005), join(SAMPLES, 'sample.docx')];
  const [bare, plain, rich] = await race([
    () => runProgram('-e', '0'),
    ...small.map((path) => () => runProgram(COMMAND, path)),
  ]);
  row('`node -e 0`', ms(bare), '');
  row('A small DOCX', `${ms(plain)} (${ratio(plain / bare)})`, '');
  row('A small DOCX with a chart and equations', `${ms(rich)} (${ratio(rich / bare)})`, '');
  const large = [
    ['PDF, 2,415 pages', REFMAN],
    ['CSV, a million rows', generated('csv', 5)],
    ['XLSX, a million rows', generated('xlsx', 50)],
  ];
  for (const [name, path] of large.filter(([, input]) => existsSync(input))) {
    const began = performance.now();
    await runProgram(COMMAND, path);
    const time = performance.now() - began;
    const running = runProgram(COMMAND, path);
    row(name, ms(time), await peakMemory(running.pid, running));
  }
}
