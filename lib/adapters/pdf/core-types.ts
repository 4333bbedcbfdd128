/** The parts of pdf.js's core that we use. It publishes no types for them. */
import type { LimitName } from '../../limits.js';
import type { Pixels } from '../image/pixels.js';

export interface Name {
  readonly name: string;
}

export interface Ref {
  readonly num: number;
}

export interface Dict extends Iterable<[string, unknown]> {
  /** Set on indirect objects. */
  readonly objId: string | null;
  get(key: string, abbreviation?: string, other?: string): unknown;
  getRaw(key: string): unknown;
  /** Also resolves the references in an array. */
  getArray(key: string): unknown;
  has(key: string): boolean;
}

export interface Stream {
  readonly dict: Dict;
  pos: number;
  /** Ours: the limit on its unpacked size, where that is not the usual one. */
  limit?: LimitName;
  getBytes(length?: number): Uint8Array;
  reset(): void;
}

export interface FlateStream extends Stream {
  str: Stream;
  buffer: Uint8Array;
  bufferLength: number;
  eof: boolean;
  readBlock: (this: FlateStream) => void;
  asyncGetBytes: (this: FlateStream) => Promise<Uint8Array | null>;
}

/** Unless it is `uncompressed`, `offset` is the number of its object stream and `gen` the place in that. */
export interface XRefEntry {
  offset: number;
  gen: number;
  uncompressed?: boolean;
}

export interface XRef {
  readonly trailer: Dict;
  readonly encrypt?: object;
  readonly _cacheMap: Map<number, unknown>;
  readonly stream: { bytes: Uint8Array; start: number };
  getEntry(number: number): XRefEntry | null;
  fetchIfRef(value: unknown): unknown;
  fetchCompressed: (this: XRef, ref: Ref, entry: XRefEntry) => unknown;
}

export interface Page {
  readonly pageIndex: number;
  readonly pageDict: Dict;
  readonly xref: XRef;
  readonly resources: Dict;
  /** The visible part, as left, bottom, right and top. */
  readonly view: [number, number, number, number];
  readonly rotate: number;
  readonly userUnit: number;
  readonly content: unknown;
}

export interface Catalog {
  readonly pageLabels: string[] | null;
  readonly metadata: { parsedData: Map<string, string | string[]> } | null;
  readonly optionalContentConfig: { baseState: string | null; on: string[]; off: string[] } | null;
  readonly xref: XRef;
  readonly toplevelPagesDict: Dict;
  readonly pageIndexCache: { put(page: Ref, index: number): void };
  getPageDict: (this: Catalog, index: number) => Promise<[Dict, Ref | null]>;
  getDestination(name: string): unknown;
  getPageIndex(page: unknown): Promise<number>;
}

export interface CoreDocument {
  readonly numPages: number;
  readonly xref: XRef;
  readonly catalog: Catalog;
  getPage(index: number): Promise<Page>;
}

export interface DisplayDocument {
  getPage(number: number): Promise<{
    getViewport(options: { scale: number }): { width: number; height: number };
    render(options: object): { promise: Promise<void> };
    cleanup(): void;
  }>;
}

export interface Manager {
  readonly pdfDocument: CoreDocument;
  requestLoadedStream: (this: Manager) => Promise<unknown>;
}

export interface CMap {
  readonly vertical: boolean;
  lookup(code: number): number | string | undefined;
  readCharCode(text: { charCodeAt(at: number): number }, at: number, out: { charcode: number; length: number }): void;
}

/** What the evaluator fills in about a font. */
export interface FontProperties {
  type: string;
  name: string;
  flags: number;
  composite: boolean;
  firstChar: number;
  lastChar: number;
  file?: Stream;
  cMap?: CMap;
  cidSystemInfo?: { registry: string; ordering: string };
  vertical?: boolean;
  /** It is null at first if the font has no map of its own. */
  toUnicode: { get(code: number): string | undefined };
  hasIncludedToUnicodeMap?: boolean;
  baseEncodingName?: string | null;
  differences: (string | undefined)[];
  defaultEncoding: string[];
  builtInEncoding?: (string | undefined)[] | null;
  widths: (number | undefined)[];
  defaultWidth: number;
  vmetrics?: ([number, number, number] | undefined)[];
  defaultVMetrics?: [number, number, number];
}

export interface FontParts extends Pick<FontProperties, 'type' | 'composite' | 'firstChar' | 'lastChar' | 'toUnicode'> {
  dict: Dict;
  baseDict: Dict;
  descriptor: unknown;
}

export interface Evaluator {
  readonly _pdfFunctionFactory: unknown;
  readonly _fetchBuiltInCMapBound: unknown;
  buildToUnicode: (properties: FontProperties) => Promise<FontProperties['toUnicode']>;
  preEvaluateFont(font: Dict): FontParts;
  extractDataStructures(font: Dict, properties: object): Promise<FontProperties>;
  extractWidths(font: Dict, descriptor: Dict, properties: FontProperties): void;
}

export interface ColorSpace {
  getRgbHex(components: ArrayLike<number>, offset: number): string;
}

export interface Parser {
  buf2: unknown;
  getObj(): unknown;
  shift(): void;
}

type Class<Instance> = (new (...parameters: unknown[]) => Instance) & { prototype: Instance };

export interface Core {
  BaseStream: Class<Stream>;
  CFFFont: Class<unknown>;
  CMap: { prototype: Record<'mapBfRange' | 'mapCidRange', (low: number, high: number, first: unknown) => void> };
  CipherTransformFactory: Class<object>;
  CMapFactory: { create(options: object): Promise<CMap> };
  Catalog: Class<Catalog>;
  ColorSpaceUtils: { parse(options: object): ColorSpace };
  DecodeStream: Class<Stream & { ensureBuffer: (this: Stream, size: number) => Uint8Array }>;
  Dict: Class<Dict> & { empty: Dict };
  EvaluatorPreprocessor: { opMap: object };
  FlateStream: Class<FlateStream>;
  GlobalColorSpaceCache: Class<unknown>;
  IdentityToUnicodeMap: Class<unknown>;
  JpegStream: Class<Stream & { stream: Stream }>;
  JpxImage: { setOptions(options: object): void };
  Lexer: Class<unknown>;
  LocalColorSpaceCache: Class<unknown>;
  LocalPdfManager: Class<Manager>;
  Name: Class<Name> & { get(name: string): Name };
  NameTree: Class<{ getAll(): Map<string, unknown> }>;
  NumberTree: Class<{ get(key: number): unknown; getAll(): Map<number, unknown> }>;
  PDFImage: {
    buildImage(options: object): Promise<{ createImageData(rgba: boolean, bitmap: boolean): Promise<Pixels> }>;
    createMask(options: object): Promise<Partial<Pixels>>;
  };
  Parser: Class<Parser>;
  PartialEvaluator: Class<Evaluator> & { fallbackFontDict: Dict };
  Ref: { new (num: number, generation: number): Ref; get: (num: number, generation: number) => Ref };
  Stream: Class<Stream>;
  Type1Parser: Class<{ extractFontHeader(properties: FontProperties): void }>;
  WorkerMessageHandler: unknown;
  XRef: Class<XRef>;
  XRefEntryException: Class<Error>;
  getDingbatsGlyphsUnicode(): Record<string, number | undefined>;
  getGlyphsUnicode(): Record<string, number | undefined>;
  stringToPDFString(bytes: string): string;
}
