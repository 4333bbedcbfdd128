/** One pass over a document, with the counts of its lists and notes. */
import type { Block } from '../../document/tree.js';
import { tolerate, type Reporter } from '../ooxml/graphics.js';
import type { Part } from '../ooxml/package.js';
import { marginBlocks } from '../shared/asides.js';
import { proseBlocks, type Prose } from '../shared/prose.js';
import type { XmlElement } from '../shared/xml.js';
import { bodyBatches } from './body.js';
import type { TableMapper } from './grid.js';
import { readModel } from './mammoth.js';
import { Mapper } from './mapper.js';
import { displayedMargins } from './margins.js';
import { Notes } from './notes.js';
import { Numbering } from './numbering.js';
import { Preparer } from './prepare.js';
import { Styles } from './styles.js';

export class Reading {
  readonly #styles: Styles;
  readonly #notes: Notes;
  readonly #mapper: Mapper;
  readonly #body: Preparer;

  constructor(
    private readonly main: Part,
    private readonly context: Reporter,
  ) {
    this.#styles = new Styles(this.#optional('styles'));
    this.#notes = new Notes(main, context);
    this.#mapper = new Mapper(new Numbering(this.#optional('numbering'), this.#styles), (kind, id) =>
      this.#notes.refer(kind, id),
    );
    this.#body = new Preparer(main, context, this.#styles);
  }

  *blocks(): Generator<Block> {
    yield* this.#notes.amid(proseBlocks(this.#flow()), this.#story);
    const margins = displayedMargins(this.#body.sections, this.main, () => this.#optional('settings')).map(
      ({ kind, part }) => ({
        kind,
        blocks: tolerate(`A page ${kind}`, this.context, () => this.#story(part.xml(), part)) ?? [],
      }),
    );
    yield* this.#notes.rest(this.#story);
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

  readonly #story = (content: XmlElement, part: Part): Block[] =>
    this.#mapper.blocks(readModel(new Preparer(part, this.context, this.#styles).prepare(content.children), part));

  #optional(type: string): XmlElement | undefined {
    return tolerate(`The document's ${type} part`, this.context, () => this.main.first(type)?.xml());
  }
}
