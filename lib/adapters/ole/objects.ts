/** The objects of other programs that DOC, RTF, PPT and OpenDocument files embed, each as a compound file or a folder of one. */
import { ConversionError } from '../../document/diagnostics.js';
import type { Block, Quote } from '../../document/tree.js';
import { blocksText } from '../../document/walk.js';
import type { ReadContext } from '../adapter.js';
import { MAX_OBJECT_CHARS, reportObject, type Reporter } from '../shared/report.js';
import { embeddedQuote } from '../shared/asides.js';
import { asFile, openCompound, type Compound } from '../shared/compound.js';
import { equationTex } from './equation.js';

const CLASS_BYTES = 512;

interface Pending {
  quote: Quote;
  program: string;
  streams: Compound;
}

/** The streams of an object, or none if it is not a sound compound file. */
export function storageOf(bytes: Buffer): Compound {
  try {
    return openCompound(bytes);
  } catch {
    return new Map();
  }
}

/** The name under which an object's program is registered, such as `Excel.Sheet.8`. */
const programOf = (streams: Compound) =>
  /\0([a-z]\w+(?:\.\w+)+)\0/i.exec(streams.get('\x01CompObj')?.toString('latin1', 0, CLASS_BYTES) ?? '')?.[1] ?? '';

/** The objects of one part. Their content takes other adapters and time, so it is filled in afterwards. */
export class EmbeddedObjects {
  readonly #pending: Pending[] = [];

  constructor(readonly context: Reporter) {}

  /** A formula, which stands in for the object's picture, or blocks that are to follow the picture. */
  read(streams: Compound, named?: string): { tex?: string; blocks: Block[] } {
    const tex = equationTex(streams.get('Equation Native'));
    if (tex) return { tex, blocks: [] };
    const program = named || programOf(streams);
    if (!program.startsWith('Excel.') && !streams.has('package_stream')) {
      reportObject(program, this.context);
      return { blocks: [] };
    }
    const quote: Quote = { type: 'quote', blocks: [] };
    this.#pending.push({ quote, program, streams });
    return { blocks: [quote] };
  }

  async fill(context: ReadContext): Promise<void> {
    for (const { quote, program, streams } of this.#pending.splice(0)) {
      const content = await contentOf(streams, context).catch((error: unknown) => {
        if (error instanceof ConversionError || error instanceof RangeError) return undefined;
        throw error;
      });
      if (content) Object.assign(quote, content);
      else reportObject(program, context);
    }
  }
}

/** Excel 2007 and LibreOffice keep a whole file of their own in one stream. */
async function contentOf(streams: Compound, context: ReadContext): Promise<Quote | undefined> {
  const openDocument = streams.get('package_stream');
  const chart = openDocument && (await (await import('../odf/chart.js')).readChartFile(openDocument));
  if (chart) return { type: 'quote', role: 'Body', blocks: chart };
  const workbook = await context.openNested({
    name: '',
    bytes: openDocument ?? streams.get('Package') ?? asFile(streams),
  });
  if (workbook.info.unit !== 'sheet') return undefined;
  const blocks: Block[] = [];
  let size = 0;
  for (const [index, { hidden }] of workbook.info.parts.entries()) {
    const runs = hidden ? [] : await workbook.read(index, context);
    for await (const run of Array.isArray(runs) ? [runs] : runs) {
      if ((size += blocksText(run).length) > MAX_OBJECT_CHARS) return undefined;
      for (const block of run) blocks.push(block);
    }
  }
  // Its pictures are not among the assets of the document that holds it.
  const kept = blocks.filter(({ type }) => type !== 'image');
  return embeddedQuote('workbook', kept);
}
