/** Notebook formats 3 and 4 in one shape. Nothing about the JSON is taken on trust. */
import { inputError, limitError, messageOf } from '../../document/diagnostics.js';
import { LIMITS } from '../../limits.js';

type Json = Record<string, unknown>;

/** Content by media type. */
export type Bundle = Map<string, string>;

export interface Cell {
  type: string;
  source: string;
  outputs: Bundle[];
  attachments: Map<string, Bundle>;
}

export interface Notebook {
  title?: string;
  language?: string;
  cells: Cell[];
}

/** Format 3 names an output's forms by short keys. */
// oxfmt-ignore
const SHORT_TYPES = new Map(Object.entries({
  text: 'text/plain', html: 'text/html', latex: 'text/latex', markdown: 'text/markdown', png: 'image/png', jpeg: 'image/jpeg',
}));

const record = (value: unknown): Json => (typeof value === 'object' && value !== null ? (value as Json) : {});
const list = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
/** A string, which may be stored as a list of lines. */
const joined = (value: unknown, glue = ''): string =>
  [value]
    .flat()
    .filter((line) => typeof line === 'string')
    .join(glue);

function parse(source: string): Json {
  try {
    return record(JSON.parse(source));
  } catch (error) {
    const hint = 'It may be cut short or hold a merge conflict. Repair it, or read it as text.';
    throw inputError('invalid_json', `The notebook is not valid JSON: ${messageOf(error).replace(/\s+/g, ' ')}.`, hint);
  }
}

const isTooDeep = (value: unknown, depth = 0): boolean =>
  depth > LIMITS.nestingDepth ||
  (typeof value === 'object' && Object.values(record(value)).some((inner) => isTooDeep(inner, depth + 1)));

export function readNotebook(source: string): Notebook {
  const root = parse(source);
  if (isTooDeep(root)) throw limitError('nestingDepth', 'The nesting of JSON values', 'Read the file as text.');
  if (!Array.isArray(root.cells ?? root.worksheets)) {
    throw inputError(
      'not_notebook',
      'The file has no list of cells, so it is not a Jupyter notebook.',
      'Read it as JSON.',
    );
  }
  const cells = [root, ...list(root.worksheets)].flatMap((sheet) => list(record(sheet).cells).map(record));
  const { title, language_info: info, kernelspec: kernel } = record(root.metadata);
  const language = record(info).name ?? record(kernel).language ?? cells.find((cell) => cell.language)?.language;
  return { title: joined(title) || undefined, language: joined(language) || undefined, cells: cells.map(cellOf) };
}

function cellOf(cell: Json): Cell {
  const source = joined(cell.source ?? cell.input);
  const isHeading = cell.cell_type === 'heading';
  return {
    type: isHeading ? 'markdown' : joined(cell.cell_type),
    source: isHeading ? `${'######'.slice(0, Number(cell.level) || 1)} ${source}` : source,
    outputs: outputsOf(list(cell.outputs).map(record)),
    attachments: new Map(
      Object.entries(record(cell.attachments)).map(([name, data]) => [name, bundleOf(record(data))]),
    ),
  };
}

/** A stream is saved in the pieces in which it was flushed, and they join. */
function outputsOf(outputs: Json[]): Bundle[] {
  const bundles: Bundle[] = [];
  outputs.forEach((output, i) => {
    const { output_type: type, ename, evalue, traceback, data } = output;
    const last = bundles.at(-1);
    if (last && type === 'stream' && outputs[i - 1]!.output_type === type) {
      last.set('text/plain', (last.get('text/plain') ?? '') + joined(output.text));
    } else if (ename) bundles.push(bundleOf({ text: joined(traceback, '\n') || joined([ename, evalue], ': ') }));
    else bundles.push(bundleOf(data ? record(data) : output));
  });
  return bundles;
}

function bundleOf(forms: Json): Bundle {
  const bundle: Bundle = new Map();
  for (const [key, value] of Object.entries(forms)) {
    const type = key.includes('/') ? key : SHORT_TYPES.get(key);
    if (type) bundle.set(type, type === 'application/json' ? JSON.stringify(value) : joined(value));
  }
  return bundle;
}
