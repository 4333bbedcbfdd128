/** From a tool's arguments to a document, under the server's policy. */
import type { ReadOptions } from '../adapters/adapter.js';
import { ConversionError, inputError, type Diagnostic } from '../document/diagnostics.js';
import { clip, oneLine } from '../document/excerpt.js';
import type { Call, Document } from '../engine/engine.js';
import { startReading, type Reading } from '../engine/reading.js';
import type { Selection } from '../engine/selection.js';
import { snapshotBytes, snapshotFile, type Snapshot } from '../engine/snapshot.js';
import { isWebUrl, shownPath } from '../engine/source.js';
import type { ConvertToMarkdownArguments } from '../generated/schemas.js';
import { exactlyOne } from './arguments.js';
import { allowedPath } from './roots.js';
import { variable, type Settings } from './settings.js';
import type { Fields, ToolContext } from './tool.js';
import { UploadStore } from './uploads.js';

/** Each reading tool takes some of these. */
export type ReadArguments = ConvertToMarkdownArguments;

export interface Source {
  snapshot: Snapshot;
  uri: string;
  kind: 'file' | 'url' | 'resource' | 'uploaded_document';
}

const TITLE_CHARS = 150;
/** A signed URL can be longer than a whole search reply may. */
const URI_CHARS = 4096;
const LEAST_URI_SHARE = 0.1;
const METADATA_CHARS = 1200;

export async function openSource(args: ReadArguments, context: ToolContext): Promise<Source> {
  const { settings } = context;
  exactlyOne(args, 'uri', 'resource_uri');
  const uri = (args.uri ?? args.resource_uri)!;
  if (args.resource_uri !== undefined || uri.startsWith('moonbitmark://')) {
    return { uri, kind: 'resource', snapshot: await openUpload(uri, settings) };
  }
  if (isWebUrl(uri)) return { uri, kind: 'url', snapshot: await download(uri, args.cursor !== undefined, context) };
  const path = await allowedPath(uri, settings.roots);
  return { uri, kind: 'file', snapshot: await snapshotFile(path, shownPath(uri)) };
}

async function openUpload(uri: string, { uploadDir }: Settings): Promise<Snapshot> {
  const upload = await new UploadStore(uploadDir).get(uri);
  if (!upload) {
    throw inputError(
      'unknown_upload',
      'resource_uri: it names no upload, or one that has expired.',
      'Call upload_document again.',
    );
  }
  return {
    ...(await snapshotFile(upload.path, upload.filename)),
    name: upload.filename,
    contentType: upload.mime_type ?? undefined,
  };
}

/** A page may differ at each fetch, so a call that `continues` an earlier one gets the bytes that that one read. */
async function download(uri: string, continues: boolean, { settings, signal, engine }: ToolContext): Promise<Snapshot> {
  if (!settings.allowHttp) {
    throw inputError(
      'urls_forbidden',
      'URLs are not allowed.',
      `Set ${variable('ALLOW_HTTP')}=1 and restart the server.`,
    );
  }
  const key = `download ${uri}`;
  const earlier = continues && (engine.cache.get(key) as Snapshot | undefined);
  if (earlier) return earlier;
  const { fetchDocument } = await import('../engine/fetch.js');
  try {
    const snapshot = snapshotBytes(await fetchDocument(uri, { allowPrivate: settings.allowPrivateUrls, signal }));
    engine.cache.set(key, snapshot, snapshot.size + key.length);
    return snapshot;
  } catch (error) {
    if (!(error instanceof ConversionError && error.code === 'private_address')) throw error;
    throw inputError(
      error.code,
      error.message,
      `Set ${variable('ALLOW_PRIVATE_URLS')}=1 and restart the server to allow it.`,
    );
  }
}

const ENABLE_OCR_HINT = `Set ${variable('ENABLE_OCR')}=1 and restart the server to read scans.`;

export function readOptions(args: ReadArguments, { enableOcr }: Settings): ReadOptions & Selection {
  if (!enableOcr && (args.ocr === 'force' || args.ocr_images)) {
    throw inputError('ocr_forbidden', 'OCR is not allowed.', ENABLE_OCR_HINT);
  }
  const { password, encoding, pages, section, sheet, range } = args;
  return {
    format: args.format_hint,
    password,
    encoding,
    wholePage: args.whole_page,
    ocr: enableOcr ? args.ocr : 'off',
    ocrLang: args.ocr_lang,
    ocrImages: args.ocr_images,
    pages,
    section,
    sheet,
    range,
  };
}

export function read(
  source: Source,
  args: ReadArguments,
  context: ToolContext,
  detail?: Call['detail'],
): Promise<Reading> {
  const { engine, settings, signal, deadline } = context;
  return startReading(engine, source.snapshot, readOptions(args, settings), { signal, deadline, detail });
}

/** Where it is the server that forbids OCR, the way out is its setting and not the call's argument. */
export const underPolicy = (diagnostics: Diagnostic[], { enableOcr }: Settings): Diagnostic[] =>
  diagnostics.map((diagnostic) =>
    !enableOcr && diagnostic.code === 'unread_pages' ? { ...diagnostic, hint: ENABLE_OCR_HINT } : diagnostic,
  );

export const shortTitle = (title: string | undefined, scale = 1) =>
  title ? clip(oneLine(title), Math.ceil(TITLE_CHARS * scale)) : null;

/** A document's own metadata, as far as it fits a reply. */
export function shortMetadata(metadata: Record<string, string>, scale = 1): Record<string, string> {
  let left = METADATA_CHARS * scale * scale;
  const entries = Object.entries(metadata).map(([key, value]) => [key, clip(value, TITLE_CHARS)] as const);
  return Object.fromEntries(entries.filter(([key, value]) => (left -= key.length + value.length) >= 0));
}

export const shortInfo = ({ info }: Document) => ({
  title: shortTitle(info.title) ?? undefined,
  metadata: shortMetadata(info.metadata),
});

/** The metadata that every tool which converts gives. */
export const describeSource = ({ uri, kind }: Source, { format, info }: Document, scale = 1): Fields => ({
  uri: clip(uri, Math.ceil(URI_CHARS * Math.max(scale, LEAST_URI_SHARE))),
  input_kind: kind,
  detected_format: format.name,
  title: shortTitle(info.title, scale),
  document_metadata: shortMetadata(info.metadata, scale),
});
