/** Methods of our copy of pdf.js's core, replaced to make it quick and bounded. */
import { constants, inflateRawSync } from 'node:zlib';
import { limitError } from '../../document/diagnostics.js';
import { LIMITS } from '../../limits.js';
import { firstWhere } from '../shared/sorted.js';
import type { CMap, Core, Dict, Evaluator, Stream } from './core-types.js';

const limitOf = (stream: Stream) => stream.limit ?? 'memberBytes';
const tooLarge = (stream: Stream) => limitError(limitOf(stream), 'The unpacked size of a PDF stream');

/** Each of pdf.js's decoders asks for room before it writes. */
export function capUnpacking({ DecodeStream: { prototype } }: Core): void {
  const { ensureBuffer } = prototype;
  prototype.ensureBuffer = function (size) {
    if (size > LIMITS[limitOf(this)]) throw tooLarge(this);
    return ensureBuffer.call(this, size);
  };
}

/** No font has more glyphs than this. */
const MOST_CODES = 0x10000;

/** Skips a range of a character map that one wrong digit has made millions long. pdf.js would spell out each code. */
export function capCodeRanges({ CMap: { prototype } }: Core): void {
  for (const method of ['mapBfRange', 'mapCidRange'] as const) {
    const map = prototype[method];
    prototype[method] = function (low, high, first) {
      if (high - low < MOST_CODES) map.call(this, low, high, first);
    };
  }
}

const LONGEST_KEY_BITS = 256;

/** pdf.js would hash as many bytes as the file says its key has, fifty times. It stores the dictionary before that. */
export function capKeyLength({ CipherTransformFactory: { prototype } }: Core): void {
  Object.defineProperty(prototype, 'dict', {
    set(this: object, dict: Dict) {
      if (Number(dict.get('Length')) > LONGEST_KEY_BITS) throw new Error('its encryption key has an impossible length');
      Object.defineProperty(this, 'dict', { value: dict });
    },
  });
}

/** Inflates with zlib, and leaves pdf.js's own slower but forgiving decoder for streams that zlib refuses. */
export function inflateNatively(core: Core): void {
  const { prototype } = core.FlateStream;
  const forgiving = prototype.readBlock;
  prototype.asyncGetBytes = () => Promise.resolve(null);
  prototype.readBlock = function () {
    const packed = this.str.getBytes();
    try {
      const bytes = inflateRawSync(packed, {
        finishFlush: constants.Z_SYNC_FLUSH,
        maxOutputLength: LIMITS[limitOf(this)],
      });
      this.buffer = new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.length);
      this.bufferLength = bytes.length;
      this.eof = true;
    } catch (error) {
      if (error instanceof RangeError) throw tooLarge(this);
      this.str = new core.Stream(packed);
      this.readBlock = forgiving;
    }
  };
}

/** pdf.js compares references by value, yet keeps every one that it has parsed in a table shared by all documents. */
export function forgetReferences({ Ref }: Core): void {
  Ref.get = (num, generation) => new Ref(num, generation);
}

const COLLECTIONS = new Set(['Adobe-GB1', 'Adobe-CNS1', 'Adobe-Japan1', 'Adobe-Korea1']);
const collectionMaps = new Map<string, Promise<CMap>>();

/** Finds the text of a Chinese, Japanese or Korean font code by code. pdf.js tabulates all 65,536 for each font. */
export function lookUpCollectionsLazily(core: Core, evaluator: Evaluator): void {
  const tabulate = evaluator.buildToUnicode.bind(evaluator);
  evaluator.buildToUnicode = async (font) => {
    const collection = `${font.cidSystemInfo?.registry}-${font.cidSystemInfo?.ordering}`;
    if (font.toUnicode || !COLLECTIONS.has(collection)) return tabulate(font);
    if (!collectionMaps.has(collection)) {
      const options = {
        encoding: core.Name.get(`${collection}-UCS2`),
        fetchBuiltInCMap: evaluator._fetchBuiltInCMapBound,
      };
      collectionMaps.set(collection, core.CMapFactory.create(options));
    }
    const texts = await collectionMaps.get(collection)!;
    return {
      has: () => true,
      get(code: number) {
        const units = texts.lookup(Number(font.cMap?.lookup(code)));
        return typeof units === 'string' ? Buffer.from(units, 'latin1').swap16().toString('utf16le') : undefined;
      },
    };
  };
}

/**
 * Finds a page by halves. pdf.js passes every earlier sibling again for each page, which is quadratic in the flat
 * page trees that many programs write. If this throws for the last page, pdf.js walks the tree without its counts.
 */
export function searchPageTree(core: Core): void {
  /** For each node, how many pages lie under its first child, its first two, and so on as far as was needed. */
  const totalsOf = new WeakMap<Dict, number[]>();
  const isNode = (kid: unknown): kid is Dict => kid instanceof core.Dict && Array.isArray(kid.get('Kids'));
  core.Catalog.prototype.getPageDict = async function (index) {
    let [node, ref, first]: [unknown, unknown, number] = [this.toplevelPagesDict, null, 0];
    for (let depth = 0; isNode(node) && depth < LIMITS.nestingDepth; depth++) {
      const kids = node.get('Kids') as unknown[];
      const totals = totalsOf.get(node) ?? [0];
      totalsOf.set(node, totals);
      while (totals.length <= kids.length && first + totals.at(-1)! <= index) {
        const kidRef = kids[totals.length - 1];
        const before = totals.at(-1)!;
        const kid = this.xref.fetchIfRef(kidRef);
        if (!isNode(kid) && kidRef instanceof core.Ref) this.pageIndexCache.put(kidRef, first + before);
        totals.push(before + (isNode(kid) ? Math.max(0, Number(kid.get('Count')) || 0) : 1));
      }
      const place = firstWhere(totals, (total) => first + total > index) - 1;
      [node, ref, first] = [this.xref.fetchIfRef(kids[place]), kids[place], first + totals[place]!];
    }
    if (!(node instanceof core.Dict) || isNode(node) || first !== index) {
      throw new Error('it is missing from the page tree');
    }
    return [node, ref instanceof core.Ref ? ref : null];
  };
}
