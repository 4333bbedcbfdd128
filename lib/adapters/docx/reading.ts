/** One pass over a document, with the counts of its lists and notes. */
import type { Block } from '../../document/tree.js';
import { tolerate, type Reporter } from '../shared/report.js';
import type { Part } from '../ooxml/package.js';
import { marginBlocks } from '../shared/asides.js';
import { Notes } from '../shared/notes.js';
import { proseBlocks, type Prose } from '../shared/prose.js';
import type { XmlElement } from '../shared/xml.js';
import { bodyBatches } from './body.js';
import type { TableMapper } from './grid.js';
import { readModel } from './mammoth.js';
import { Mapper } from './mapper.js';
import { displayedMargins } from './margins.js';
import { NoteParts } from './notes.js';
import { Numbering } from './numbering.js';
import { Preparer } from './prepare.js';
import { Styles } from './styles.js';

export class Reading {
  readonly #styles: Styles;
  readonly #notes = new Notes();
  readonly #mapper: Mapper;
  /** Notes, headers and footers count their lists apart from the body. */
  readonly #asideMapper: Mapper;
  readonly #body: Preparer;

  constructor(
    private readonly main: Part,
    private readonly context: Reporter,
  ) {
    main.reportLosses(context);
    this.#styles = new Styles(this.#optional('styles'));
    const noteParts = new NoteParts(main, context, this.#notes, (content, part) => this.#aside(content, part));
    const numbering = this.#optional('numbering');
    const mapper = () => new Mapper(new Numbering(numbering, this.#styles), (kind, id) => noteParts.refer(kind, id));
    this.#mapper = mapper();
    this.#asideMapper = mapper();
    this.#body = new Preparer(main, context, this.#styles);
  }

  *blocks(): Generator<Block> {
    yield* this.#notes.place(proseBlocks(this.#flow()));
    const margins = displayedMargins(this.#body.sections, this.main, () => this.#optional('settings')).map(
      ({ kind, part }) => ({
        kind,
        blocks: tolerate(`A page ${kind}`, this.context, () => this.#aside(part.xml(), part)) ?? [],
      }),
    );
    yield* marginBlocks(margins);
  }

  *#flow(): Generator<Prose | Block> {
    let table: TableMapper | undefined;
    for (const { nodes, endsWithinTable } of bodyBatches(this.main)) {
      const model = readModel(this.#body.prepare(nodes), this.main);
      this.#mapper.sample(model);
      for (const node of model) {
        if (node.type !== 'table') yield* this.#mapper.flow([node]);
        else {
          (table ??= this.#mapper.table()).add(node);
          if (endsWithinTable && node === model.at(-1)) continue;
          yield table.build();
          table = undefined;
        }
      }
    }
  }

  #aside(content: XmlElement, part: Part): Block[] {
    const model = readModel(new Preparer(part, this.context, this.#styles).prepare(content.children), part);
    this.#asideMapper.sample(model);
    return this.#asideMapper.blocks(model);
  }

  #optional(type: string): XmlElement | undefined {
    return tolerate(`The document's ${type} part`, this.context, () => this.main.first(type)?.xml());
  }
}
