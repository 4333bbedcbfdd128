import { parseArgs } from 'node:util';
import { OCR_MODES, type ReadOptions } from '../adapters/adapter.js';
import { findFormat } from '../adapters/formats.js';
import { messageOf } from '../document/diagnostics.js';
import type { Selection } from '../engine/selection.js';
import { expandHome } from '../engine/source.js';

export const HELP = `Usage: moonbitmark [options] INPUT [OUTPUT]
       moonbitmark [options] --out-dir DIR INPUT...

Converts a document to Markdown. INPUT is a path, a URL, or - for stdin.
OUTPUT never replaces a file. --out-dir takes folders too, and uses every core.

Select   --pages 3-5,9      pages, slides, sheets or chapters
         --section NAME     a heading's text or id, with its subsections
         --sheet NAME       one sheet, hidden or not;  --range A1:D50  its cells
Read     --format NAME      if not detected;  --encoding LABEL  such as gbk
         --password TEXT    of a PDF;  --whole-page  keep web page navigation
         --ocr MODE         auto (default), off or force;  --ocr-lang eng+deu
         --ocr-images       read embedded pictures;  --ocr-timeout MS  per page
Write    -o, --output FILE  replaces FILE;  --out-dir DIR  DIR/NAME.EXT.md
         --frontmatter      YAML metadata first;  --no-metadata  none anywhere
         --plain-text       no markup;  --page-markers  <!-- page 3 --> comments
         --asset-dir DIR    save pictures there and link to them
Examine  --detect-only      the format;  --diag-json  diagnostics and stats
         --dump-ast         the tree as JSON (also --dump-normalized-ast)
         --dump-raw-ast     before normalizing;  --dump-semantic  sections
         --debug            the decisions, on stderr;  -h, --help;  --version
`;

const text = { type: 'string' } as const;
const flag = { type: 'boolean' } as const;

export const FLAGS = {
  pages: text,
  section: text,
  sheet: text,
  range: text,
  format: text,
  encoding: text,
  password: text,
  'whole-page': flag,
  ocr: text,
  'ocr-lang': text,
  'ocr-images': flag,
  'ocr-timeout': text,
  output: { type: 'string', short: 'o' },
  'out-dir': text,
  frontmatter: flag,
  'no-metadata': flag,
  'plain-text': flag,
  'page-markers': flag,
  'asset-dir': text,
  'detect-only': flag,
  'diag-json': flag,
  'dump-ast': flag,
  'dump-normalized-ast': flag,
  'dump-raw-ast': flag,
  'dump-semantic': flag,
  debug: flag,
  help: { type: 'boolean', short: 'h' },
  version: flag,
} as const;

const VIEWS = ['plain-text', 'detect-only', 'diag-json', 'dump-ast', 'dump-raw-ast', 'dump-semantic'] as const;

export class UsageError extends Error {}

const parse = (args: string[]) => parseArgs({ args, options: FLAGS, allowPositionals: true });

export interface Command {
  flags: ReturnType<typeof parse>['values'];
  inputs: string[];
  /** Left out for stdout, and in a batch. */
  output?: { path: string; replace: boolean };
  view: 'markdown' | (typeof VIEWS)[number];
  options: ReadOptions & Selection;
}

export function parseCommand(args: string[]): Command {
  let parsed;
  try {
    parsed = parse(args);
  } catch (error) {
    throw new UsageError(messageOf(error).replace(/\. To specify a positional.*/s, '.'));
  }
  const { values: flags, positionals } = parsed;
  flags['dump-ast'] ||= flags['dump-normalized-ast'];
  const [view = 'markdown', other] = VIEWS.filter((name) => flags[name]);
  for (const name of ['output', 'out-dir', 'asset-dir'] as const) flags[name] &&= expandHome(flags[name]);
  if (flags['asset-dir'] !== undefined && view !== 'markdown') {
    throw new UsageError(`--asset-dir and --${view} cannot be combined.`);
  }
  if (other) throw new UsageError(`--${view} and --${other} cannot be combined.`);
  return {
    flags,
    view,
    options: readOptions(flags),
    ...(flags.help || flags.version ? { inputs: [] } : places(flags, positionals)),
  };
}

function places(flags: Command['flags'], positionals: string[]): Pick<Command, 'inputs' | 'output'> {
  if (positionals.length === 0) throw new UsageError('Name a file to convert.');
  if (flags['out-dir'] !== undefined) {
    if (flags.output !== undefined) throw new UsageError('-o and --out-dir cannot be combined.');
    return { inputs: positionals };
  }
  if (positionals.length > (flags.output === undefined ? 2 : 1)) {
    throw new UsageError('To convert several files, add --out-dir DIR.');
  }
  const path = flags.output ?? positionals[1];
  return {
    inputs: [positionals[0]!],
    output:
      path === undefined || path === '-' ? undefined : { path: expandHome(path), replace: flags.output !== undefined },
  };
}

function readOptions(flags: Command['flags']): Command['options'] {
  const { pages, section, sheet, range, format, encoding, password } = flags;
  const ocr = OCR_MODES.find((mode) => mode === (flags.ocr ?? 'auto'));
  if (!ocr) throw new UsageError('--ocr must be auto, off or force.');
  if (format !== undefined && !findFormat(format)) {
    throw new UsageError(`--format ${format} names no format or extension that is known.`);
  }
  const timeout = flags['ocr-timeout'];
  if (timeout !== undefined && !/^[1-9]\d{0,8}$/.test(timeout)) {
    throw new UsageError('--ocr-timeout must be a number of milliseconds above 0.');
  }
  const ocrTimeoutMs = timeout === undefined ? undefined : Number(timeout);
  const rest = { wholePage: flags['whole-page'], ocrLang: flags['ocr-lang'], ocrImages: flags['ocr-images'] };
  return { pages, section, sheet, range, format, encoding, password, ocr, ocrTimeoutMs, ...rest };
}
