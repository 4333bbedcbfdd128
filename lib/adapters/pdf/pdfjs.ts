/**
 * The one module that reaches into pdf-parse and the pdf.js inside it, whose versions are pinned.
 *
 * pdf-parse opens and draws documents. Its worker runs in this thread, from a copy of pdf.js's core that also hands
 * out the classes in `Core`, so pages are read straight from the objects that it has parsed. The public operator list
 * would cost several times as much, decodes each picture to say where it lies, and drops ActualText.
 */
import { readFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { runInThisContext } from 'node:vm';

import type * as PdfParse from 'pdf-parse';
import { ConversionError, inputError, messageOf } from '../../document/diagnostics.js';
import { LIMITS } from '../../limits.js';
import { require } from '../shared/require.js';
import {
  capCodeRanges,
  capKeyLength,
  capUnpacking,
  forgetReferences,
  inflateNatively,
  lookUpCollectionsLazily,
  searchPageTree,
} from './core-patches.js';
import type { Core, CoreDocument, DisplayDocument, Evaluator } from './core-types.js';
import { parseObjectsSingly } from './object-streams.js';

const requireBeside = createRequire(require.resolve('pdf-parse'));
const PDFJS_FOLDER = dirname(requireBeside.resolve('pdfjs-dist/package.json'));

/** pdf.js wants its data folders to end in a forward slash on every system. */
const dataFolder = (name: string) => `${join(PDFJS_FOLDER, name)}/`;

/** Loads pdf-parse without the native canvas, which only drawing needs, and without its slowest polyfills. */
function loadPdfParse(): typeof PdfParse {
  const canvas = requireBeside.resolve('@napi-rs/canvas');
  const loadedCanvas = require.cache[canvas];
  const absent = ['ImageData', 'Path2D'].filter((name) => !(name in globalThis));
  const natives = [
    [Array.prototype, 'push', Object.getOwnPropertyDescriptor(Array.prototype, 'push')!],
    [JSON, 'parse', Object.getOwnPropertyDescriptor(JSON, 'parse')!],
  ] as const;
  const standIn = { ...(requireBeside('@napi-rs/canvas/geometry') as object), ImageData: Object, Path2D: Object };
  require.cache[canvas] = { exports: standIn, loaded: true } as NodeJS.Module;
  try {
    return require('pdf-parse') as typeof PdfParse;
  } finally {
    if (loadedCanvas) require.cache[canvas] = loadedCanvas;
    else delete require.cache[canvas];
    for (const name of absent) Reflect.deleteProperty(globalThis, name);
    for (const [owner, name, native] of natives) Object.defineProperty(owner, name, native);
  }
}

const CORE_NAMES: (keyof Core)[] = [
  'BaseStream',
  'CFFFont',
  'CMap',
  'CMapFactory',
  'Catalog',
  'CipherTransformFactory',
  'ColorSpaceUtils',
  'DecodeStream',
  'Dict',
  'EvaluatorPreprocessor',
  'FlateStream',
  'GlobalColorSpaceCache',
  'IdentityToUnicodeMap',
  'JpegStream',
  'JpxImage',
  'Lexer',
  'LocalColorSpaceCache',
  'LocalPdfManager',
  'Name',
  'NameTree',
  'NumberTree',
  'PDFImage',
  'Parser',
  'PartialEvaluator',
  'Ref',
  'Stream',
  'Type1Parser',
  'WorkerMessageHandler',
  'XRef',
  'XRefEntryException',
  'getDingbatsGlyphsUnicode',
  'getGlyphsUnicode',
  'stringToPDFString',
];

/** Runs the worker module as a function. It makes itself the worker that pdf-parse finds. */
function loadCore(): Core {
  const filename = join(PDFJS_FOLDER, 'build', 'pdf.worker.mjs');
  const source = readFileSync(filename, 'utf8');
  const body = source.slice(0, source.lastIndexOf('export {')).replace('import.meta.url', '""');
  const script = `(function () {'use strict';${body}\nreturn {${CORE_NAMES.join()}};})`;
  return (runInThisContext(script, { filename }) as () => Core)();
}

const { PDFParse } = loadPdfParse();
export const core = loadCore();

capUnpacking(core);
forgetReferences(core);
capCodeRanges(core);
capKeyLength(core);
inflateNatively(core);
parseObjectsSingly(core);
searchPageTree(core);

/** The document that the worker is opening, which asks for its bytes first. Documents are opened one at a time. */
let opening: CoreDocument | undefined;
let turn: Promise<unknown> = Promise.resolve();
const { requestLoadedStream } = core.LocalPdfManager.prototype;
core.LocalPdfManager.prototype.requestLoadedStream = function () {
  opening = this.pdfDocument;
  return requestLoadedStream.call(this);
};

/** Answers the core's requests for character maps and decoders from pdf.js's own folder. */
const dataHandler = {
  async sendWithPromise(_action: string, { name, filename }: { name?: string; filename?: string }) {
    if (filename) return readFile(join(PDFJS_FOLDER, 'wasm', filename));
    return { cMapData: await readFile(join(PDFJS_FOLDER, 'cmaps', `${name}.bcmap`)), isCompressed: true };
  },
};
const builtInCMapCache = new Map<string, unknown>();

/** The JPEG 2000 decoder is shared, and would otherwise ask the document that was opened last, which may be closed. */
export const prepareDecoders = () => core.JpxImage.setOptions({ handler: dataHandler, useWasm: true });

export interface Pdf {
  readonly parser: PdfParse.PDFParse;
  /** The document as the worker holds it, and as pdf-parse does. */
  readonly document: CoreDocument;
  readonly display: DisplayDocument;
  /** Reads this document's fonts. */
  readonly evaluator: Evaluator;
}

function explain(error: unknown, password: string | undefined): Error {
  if (error instanceof ConversionError) return error;
  if (error instanceof Error && error.name === 'PasswordException') {
    const hint = 'Give the right one as `password` (--password on the command line).';
    return password
      ? inputError('wrong_password', 'The password does not open this PDF.', hint)
      : inputError('password_required', 'The PDF is encrypted and needs a password.', hint);
  }
  return inputError(
    'damaged',
    `The PDF is damaged or cut short: ${messageOf(error).replace(/\.$/, '')}.`,
    'Download or export it again.',
  );
}

async function load(bytes: Uint8Array, password?: string): Promise<Pdf> {
  Object.assign(globalThis, { pdfjsWorker: { WorkerMessageHandler: core.WorkerMessageHandler } });
  const parser = new PDFParse({
    // The worker takes the buffer over, so it gets a copy.
    data: new Uint8Array(bytes),
    password,
    cMapUrl: dataFolder('cmaps'),
    standardFontDataUrl: dataFolder('standard_fonts'),
    wasmUrl: dataFolder('wasm'),
    maxImageSize: LIMITS.pixels,
    isEvalSupported: false,
  });
  const display = await (parser as unknown as { load(): Promise<DisplayDocument> }).load();
  const document = opening!;
  const options = { ignoreErrors: true, isEvalSupported: false };
  const evaluator = new core.PartialEvaluator({ xref: document.xref, handler: dataHandler, builtInCMapCache, options });
  lookUpCollectionsLazily(core, evaluator);
  return { parser, document, display, evaluator };
}

export function openPdf(bytes: Uint8Array, password?: string): Promise<Pdf> {
  const pdf = turn
    .then(() => load(bytes, password))
    .catch((error: unknown) => Promise.reject(explain(error, password)));
  const forget = () => (opening = undefined);
  turn = pdf.then(forget, forget);
  return pdf;
}
