/** Tells a file's format by its content, and by its name or media type only where the content leaves it open. */
import { ConversionError, inputError } from '../document/diagnostics.js';
import type { Input, ReadOptions } from './adapter.js';
import { extensionOf, findFormat, FORMATS, type Format } from './formats.js';

const HEAD_BYTES = 8192;
/** Text has next to no control bytes; compressed or random data has about a tenth. */
const BINARY_CONTROL_SHARE = 0.03;

/** A byte order mark, or Latin letters with every other byte zero. */
const UTF_16 = /^(?:\xff\xfe|\xfe\xff|(?:[^\0-\x08]\0){8}|(?:\0[^\0-\x08]){8})/;

const EARLY_WORD = /^(?:\x31\xbe|[\x9b\xdb]\xa5|\xfe[\x34\x37])/;

type Signatures = readonly (readonly [format: string, pattern: RegExp])[];

const BINARY_SIGNATURES: Signatures = [
  ['pdf', /^(?:\xef\xbb\xbf)?[\s\0]*%PDF-\d/],
  ['rtf', /^(?:\xef\xbb\xbf)?\s*\{\\rtf/],
  ['image', /^(?:\x89PNG\r\n|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|RIFF.{4}WEBP|BM.{12}[\x0c(48@l|]\0\0\0)/s],
];

const PROLOG = String.raw`^\s*(?:<\?[^>]*>\s*|<!--(?:(?!-->)[^])*-->\s*)*`;
const flatOpenDocument = (kind: string) =>
  new RegExp(String.raw`${PROLOG}<office:document\s[^>]*opendocument\.${kind}`);

/** Beginnings that outrank a file's name. */
const DECLARATIONS: Signatures = [
  ['html', new RegExp(String.raw`${PROLOG}<(?:!doctype\s+html|html[\s>])`, 'i')],
  ['odt', flatOpenDocument('text')],
  ['odp', flatOpenDocument('presentation')],
  ['ods', flatOpenDocument('spreadsheet')],
  ['spreadsheetml', new RegExp(String.raw`${PROLOG}<(?:\w+:)?Workbook\s[^>]*schemas-microsoft-com:office:spreadsheet`)],
  ['ipynb', /^\s*\{\s*"cells"\s*:\s*\[\s*\{[^]*"cell_type"/],
];

/** Beginnings that count where the name says nothing, or names a binary format. */
const LIKENESSES: Signatures = [
  ['html', new RegExp(String.raw`${PROLOG}<(?:head|body|meta|title|style|table|div|p|h[1-6]|ul|ol|article)[\s>]`, 'i')],
  ['xml', /^\s*<(?:\?xml\s|[\w:]+\s+xmlns\b)/],
  ['json', /^\s*(?:\{\s*"(?:[^"\\\n]|\\.)*"\s*:|\[\s*(?:[{[]|"(?:[^"\\\n]|\\.)*"\s*[,\]]|-?[\d.]+\s*,))/],
  ['eml', /^(?=(?:[\w-]+:.*\r?\n(?:[ \t].*\r?\n)*)*?(?:MIME-Version|Message-ID|Received):)[\w-]+:/i],
];

const ZIP_MEMBERS: Signatures = [
  ['docx', /^word\/document\d*\.xml$/i],
  ['pptx', /^ppt\/presentation\.xml$/i],
  ['xlsx', /^xl\/workbook\.xml$/i],
  ['xlsb', /^xl\/workbook\.bin$/i],
  ['epub', /^META-INF\/container\.xml$/i],
];

const PACKAGE_TYPES: Signatures = [
  ['odt', /opendocument\.text/],
  ['odp', /opendocument\.presentation/],
  ['ods', /opendocument\.spreadsheet/],
  ['docx', /(?:wordprocessingml\.(?:document|template)|ms-word\.[\w.]+)\.main\+xml/],
  ['pptx', /(?:presentationml|ms-powerpoint)\.[\w.]+\.main\+xml/],
  ['xlsx', /(?:spreadsheetml|ms-excel)\.[\w.]+\.main\+xml/],
];

const COMPOUND_STREAMS: Signatures = [
  ['doc', /^WordDocument$/i],
  ['xls', /^(?:Workbook|Book)$/i],
  ['ppt', /^(?:PowerPoint Document|PP40)$/i],
  ['msg', /^__properties_version1\.0$|^__substg1\.0_\w+$/i],
];

function match(signatures: Signatures, candidates: string[]): Format | undefined {
  const found = signatures.find(([, pattern]) => candidates.some((text) => pattern.test(text)));
  return found && findFormat(found[0]);
}

const unknown = (message: string, hint: string) =>
  new ConversionError('FormatDetectionError', 'unknown_format', message, hint);

const SUPPORTED = `The supported formats are ${FORMATS.map(({ name }) => name).join(', ')}.`;

export async function detectFormat(input: Input, options: ReadOptions): Promise<Format> {
  const hinted = options.format === undefined ? undefined : findFormat(options.format);
  if (options.format !== undefined && !hinted) {
    throw inputError(
      'unknown_format_hint',
      `The format hint ${JSON.stringify(options.format)} names no format.`,
      SUPPORTED,
    );
  }
  if (input.bytes.length === 0) {
    throw inputError(
      'empty_file',
      `${input.name || 'The input'} is empty (0 bytes).`,
      'Check that it was saved or copied in full.',
    );
  }
  const head = input.bytes.toString('latin1', 0, HEAD_BYTES);
  if (/^PK(?:\x03\x04|\x05\x06)/.test(head)) return detectZip(input.bytes);
  if (head.startsWith('\xd0\xcf\x11\xe0')) return detectCompound(input.bytes);
  const signed = match(BINARY_SIGNATURES, [head]);
  if (signed) return signed;

  const named = findFormat(extensionOf(input.name) ?? '');
  // Readers allow junk, such as the headers of a download, before a PDF's own header.
  if ((hinted ?? named)?.name === 'pdf' && head.includes('%PDF-')) return findFormat('pdf')!;
  // The adapter says which old version it is.
  if (named?.name === 'doc' && EARLY_WORD.test(head)) return named;
  if (!options.encoding && isBinary(head)) throw await unknownBinary(input, hinted ?? named);
  if (hinted?.text) return hinted;
  return detectText(head.replace(/^(?:\xef\xbb\xbf|\xff\xfe|\xfe\xff)|\0/g, ''), input, named);
}

function detectText(head: string, { contentType }: Input, named: Format | undefined): Format {
  const labelled = [findFormat(contentType ?? ''), named].find((format) => format?.text);
  const declared = labelled?.name === 'markdown' ? undefined : match(DECLARATIONS, [head]);
  if (declared || labelled) return (declared ?? labelled)!;
  // Exports named .xls are often tab-separated text.
  const fallback = findFormat(named?.grid ? 'csv' : 'text')!;
  return match(LIKENESSES, [head]) ?? fallback;
}

function isBinary(head: string): boolean {
  if (UTF_16.test(head)) return false;
  const controls = head.match(/[\0-\x08\x0e-\x19\x1c-\x1f]/g)?.length ?? 0;
  return controls > head.length * BINARY_CONTROL_SHARE;
}

async function unknownBinary({ bytes, name }: Input, expected: Format | undefined): Promise<ConversionError> {
  const subject = name || 'The input';
  const { fileTypeFromBuffer } = await import('file-type');
  const type = await fileTypeFromBuffer(bytes).catch(() => undefined);
  if (type) return unknown(`${subject} holds ${type.mime} data, which is not a supported format.`, SUPPORTED);
  if (expected && !expected.text) {
    return unknown(
      `${subject} does not begin as a ${expected.label} file does.`,
      'It is damaged or misnamed. Get a complete copy.',
    );
  }
  const hint = `If it is UTF-16 text with no byte order mark, give the encoding utf-16le or utf-16be. ${SUPPORTED}`;
  return unknown(`${subject} holds binary data in no known format.`, hint);
}

async function detectZip(bytes: Buffer): Promise<Format> {
  const { openZip } = await import('./shared/zip.js');
  const zip = await openZip(bytes);
  const listed = match(
    ZIP_MEMBERS,
    zip.entries.map(({ name }) => name),
  );
  if (listed) return listed;
  const types = ['mimetype', 'META-INF/manifest.xml', '[Content_Types].xml'].find((name) => zip.has(name));
  return (types && match(PACKAGE_TYPES, [zip.read(types)!.toString('latin1')])) || findFormat('zip')!;
}

async function detectCompound(bytes: Buffer): Promise<Format> {
  const { openCompound } = await import('./shared/compound.js');
  const streams = openCompound(bytes);
  if (streams.has('EncryptedPackage')) {
    const hint = 'Open it in Office, remove the password, and save a copy.';
    throw new ConversionError(
      'UnsupportedFeatureError',
      'encrypted',
      'The Office file is encrypted with a password.',
      hint,
    );
  }
  const format = match(COMPOUND_STREAMS, [...streams.keys()]);
  if (format) return format;
  throw unknown('The compound file holds no Word, Excel, PowerPoint or Outlook document.', SUPPORTED);
}
