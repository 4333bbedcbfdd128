import type { Category, Diagnostic, OcrDecision, Uncertainty } from '../document/diagnostics.js';
import type { Block, Provenance } from '../document/tree.js';

export const OCR_MODES = ['auto', 'off', 'force'] as const;

/** What a caller may choose about reading. All of it is part of the cache key. */
export interface ReadOptions {
  /** Picks the format where the bytes have no signature. */
  format?: string;
  password?: string;
  /** A WHATWG encoding label, for formats that are text. */
  encoding?: string;
  /** Keeps a web page's navigation and footer. */
  wholePage?: boolean;
  /** Crops each sheet, as in `A1:D50`. */
  range?: string;
  /** The default is `auto`. */
  ocr?: (typeof OCR_MODES)[number];
  /** Tesseract language codes joined by `+`. */
  ocrLang?: string;
  /** Time that OCR may spend on one page or picture. */
  ocrTimeoutMs?: number;
  /** Also reads the text in embedded pictures. */
  ocrImages?: boolean;
}

export interface Input {
  bytes: Buffer;
  /** The file's base name. It may be empty, and its extension may be wrong. */
  name: string;
  /** A Content-Type that came with the bytes, with its charset if any. */
  contentType?: string;
  /** Where a fetched document came from, for its relative links. */
  url?: string;
}

export interface WarnDetails {
  /** `Info` where no content is missing. The default is `Warning`. */
  level?: Diagnostic['level'];
  category?: Category;
  hint?: string;
  provenance?: Provenance;
}

/**
 * Where an adapter reports while it works. Reports to `open`'s context belong to the whole document; those to a
 * part's context belong to the run that is yielded next. Equal reports are merged.
 */
export interface ReadContext {
  readonly options: ReadOptions;
  /** Says what was met and cannot be shown. */
  warn(code: string, message: string, details?: WarnDetails): void;
  doubt(uncertainty: Uncertainty): void;
  ocr(decision: OcrDecision): void;
  /** Keeps the current run out of the cache, because another attempt may do better (a timeout). */
  transient(): void;
  /** Detects and opens a document inside this one, within the nesting limit. */
  openNested(input: Input): Promise<OpenDocument>;
}

export interface PartInfo {
  /** Names the part, and is added to each of its top-level blocks. */
  provenance?: Provenance;
  /** Left out unless it is selected by name or number. */
  hidden?: boolean;
}

export interface OutlineEntry {
  title: string;
  level: number;
  /** The 0-based part in which it starts. */
  part: number;
  /** A few words on its extent, such as `A1:F20001`. */
  size?: string;
}

/** What is known once a document is open. It is plain JSON data. */
export interface DocumentInfo {
  title?: string;
  /** Author, dates in ISO form, language and the like, under snake_case keys. */
  metadata: Record<string, string>;
  /** What `pages` counts. Left out by formats that have a single part. */
  unit?: 'page' | 'slide' | 'sheet' | 'chapter' | 'member';
  parts: PartInfo[];
  encrypted?: boolean;
}

export interface Picture {
  bytes: Uint8Array;
  mimeType: string;
}

export interface OpenDocument {
  readonly info: DocumentInfo;
  /**
   * The blocks of one part, which may depend only on the file, the options, that part and its close neighbours.
   * A part that can be large comes as runs of some 100 KB of text each. The caller owns and changes what it gets,
   * so blocks are made anew on each call. Several parts may be under way at once.
   */
  read(part: number, context: ReadContext): Promise<Block[]> | Block[] | AsyncIterable<Block[]> | Generator<Block[]>;
  /** Bookmarks, contents, slide titles or sheets, if they are cheaper than reading every part. */
  outline?(): Promise<OutlineEntry[]> | OutlineEntry[];
  /** An embedded picture, by the name in its URL, whether or not its part has been read. */
  asset?(name: string): Promise<Picture | undefined> | Picture | undefined;
  /** A part as a PNG or JPEG picture whose longer side has at most `maxSide` pixels. */
  picture?(part: number, maxSide: number): Promise<Picture>;
  close?(): Promise<void> | void;
}

/** What each adapter module exports as `open`. It does little work, and throws a ConversionError if it cannot go on. */
export type Open = (input: Input, context: ReadContext) => Promise<OpenDocument> | OpenDocument;
