/** Where a section starts and ends. With an outline, only the parts at its edges are read. */
import { inputError, warning, type Diagnostic } from '../document/diagnostics.js';
import { clip } from '../document/excerpt.js';
import { nearest } from '../document/fold.js';
import type { Document } from './engine.js';
import type { Demand } from './read-ahead.js';
import { comparePositions, positionOf, type Entry, type Position } from './run.js';
import { allHeadings, headingsOf, outlineSections, visibleParts, type Section } from './sections.js';
import { named, sameTitle } from './titles.js';

/** From `start` up to, and without, `end`. */
export interface Extent {
  start: Position;
  end: Position;
  /** The ids of footnotes that it refers to, and that stand later in its last part. */
  notes: string[];
}

const SUGGESTIONS = 5;
const TITLE_CHARS = 80;
/** Outline entries that are tried in place of one whose title is not found. */
const NEIGHBOURS = 20;
/** A longer block is not a title that layout took for a paragraph. */
const TITLE_BLOCK_CHARS = 200;
/** The level of blocks that stand under no heading: any heading ends them. */
const UNTITLED = Infinity;
const NOTE_MARK = /\[\^[\w-]+\]/g;

export const topOf = (part: number): Position => ({ part, run: 0, index: 0 });
const isFrom = (from: Position) => (item: { id: string }) => comparePositions(positionOf(item.id)!, from) >= 0;
const quoted = (title: string) => JSON.stringify(clip(title, TITLE_CHARS));
const listed = (sections: Section[]) => sections.map(({ id, title }) => `${quoted(title)} (${id})`).join(', ');

export const isWithin = ({ start, end }: Pick<Extent, 'start' | 'end'>, position: Position) =>
  comparePositions(position, start) >= 0 && comparePositions(position, end) < 0;

export class SectionFinder {
  /** What the caller should know about the choice. */
  readonly notices: Diagnostic[] = [];
  #outline: Section[] = [];

  constructor(
    readonly document: Document,
    readonly demand: Demand,
  ) {}

  /** The section that `wanted` names among `parts`. Only its outline entry can name one in a hidden part. */
  async find(wanted: string, parts: number[]): Promise<Extent> {
    this.#outline = outlineSections(await this.document.outline());
    const [section, ...others] = await this.#candidates(wanted, parts);
    if (others.length > 0) {
      const message = `${others.length + 1} sections match; this is the first. Others are ${listed(others.slice(0, SUGGESTIONS))}.`;
      this.notices.push(warning('ambiguous_section', message, 'Pass an id as section.'));
    }
    const at = this.#placeInOutline(section!);
    const start = positionOf(section!.id) ?? (await this.#startOf(at));
    const end = at < 0 ? await this.#nextHeading(start, section!.level) : await this.#endOf(at, start);
    return { start, end, notes: await this.#laterNotes(start, end) };
  }

  async #candidates(wanted: string, parts: number[]): Promise<Section[]> {
    const selected = new Set(parts);
    const entries = this.#outline.filter(({ part, id }) => selected.has(part) || id === wanted);
    const block = positionOf(wanted);
    const inOutline = block ? [] : named(entries, wanted);
    if (inOutline.length > 0) return inOutline;
    if (block && selected.has(block.part)) {
      const entry = (await this.#entriesOf(block.part)).find(({ id }) => id === wanted);
      if (entry) return [headingsOf([entry])[0] ?? { id: wanted, title: '', level: UNTITLED, part: block.part }];
    }
    const headings = block && entries.length > 0 ? [] : await allHeadings(this.document, parts, this.demand);
    const found = [named(headings, wanted), named(entries, wanted, true), named(headings, wanted, true)].find(
      ({ length }) => length > 0,
    );
    if (found) return found;
    const similar = nearest(wanted, entries.length > 0 ? entries : headings, ({ title }) => title, SUGGESTIONS);
    const hint =
      similar.length > 0
        ? `The nearest are ${listed(similar)}.`
        : 'No headings were found; select by pages, or search.';
    throw inputError('bad_selection', `section: nothing is named ${quoted(wanted)}.`, hint);
  }

  #placeInOutline(section: Section): number {
    if (!positionOf(section.id)) return this.#outline.indexOf(section);
    const matches = this.#outline.filter(
      ({ part, title }) => this.#mayStandIn(part).includes(section.part) && sameTitle(title, section.title),
    );
    return matches.length === 1 ? this.#outline.indexOf(matches[0]!) : -1;
  }

  /** Where the heading of an entry may be. A bookmark can point at the foot of the page before it. */
  #mayStandIn(part: number): number[] {
    const { unit, parts } = this.document.info;
    return unit === 'page' && part + 1 < parts.length ? [part, part + 1] : [part];
  }

  async #startOf(at: number): Promise<Position> {
    const { part, title } = this.#outline[at]!;
    const isFirstOfPart = this.#outline[at - 1]?.part !== part;
    const { unit } = this.document.info;
    if (unit !== 'page' && isFirstOfPart) return topOf(part);
    const found = await this.#locate(at, topOf(part));
    if (found) return found;
    this.notices.push(
      warning('section_start', `The heading ${quoted(title)} was not found, so this may start too early.`),
    );
    return (await this.#nearestFound(at, -1, topOf(part))) ?? topOf(part);
  }

  async #endOf(at: number, start: Position): Promise<Position> {
    const own = this.#outline[at]!;
    const next = this.#outline.findIndex(({ level, part }, i) => i > at && level <= own.level && part >= own.part);
    if (next < 0) return topOf(this.document.info.parts.length);
    const { part } = this.#outline[next]!;
    if (this.document.info.unit !== 'page' && this.#outline[next - 1]!.part < part) return topOf(part);
    const after = { ...start, index: start.index + 1 };
    const found = (await this.#locate(next, after)) ?? (await this.#nearestFound(next, 1, after));
    if (found) return found;
    // Too much is better than too little: go on to any heading of the next entry's part, or to that part's end.
    const heading = headingsOf(await this.#entriesOf(part)).find(isFrom(after));
    return heading ? positionOf(heading.id)! : topOf(Math.max(part, start.part) + 1);
  }

  /** Where the title of an outline entry stands, from `from` on; or, if it is only a label, that of its first child. */
  async #locate(at: number, from: Position): Promise<Position | undefined> {
    const { part, title, level } = this.#outline[at]!;
    const own = (await this.#entriesOf(part)).filter(isFrom(from));
    let found: { id: string } | undefined = named(headingsOf(own), title)[0];
    for (const later of found ? [] : this.#mayStandIn(part).slice(1)) {
      found = named(headingsOf((await this.#entriesOf(later)).filter(isFrom(from))), title)[0];
    }
    found ??= named(headingsOf(own), title, true)[0];
    found ??= own.find(({ markdown }) => markdown.length < TITLE_BLOCK_CHARS && sameTitle(markdown, title));
    if (found) return positionOf(found.id);
    const child = this.#outline[at + 1];
    return child && child.level > level && child.part === part ? this.#locate(at + 1, from) : undefined;
  }

  /** Where the nearest entry before or after `at` stands, of those in its part whose titles are found. */
  async #nearestFound(at: number, step: 1 | -1, from: Position): Promise<Position | undefined> {
    const { part } = this.#outline[at]!;
    for (let i = at + step; this.#outline[i]?.part === part && Math.abs(i - at) <= NEIGHBOURS; i += step) {
      const found = await this.#locate(i, from);
      if (found) return found;
    }
    return undefined;
  }

  async #nextHeading(start: Position, level: number): Promise<Position> {
    const isLater = isFrom({ ...start, index: start.index + 1 });
    for await (const { entries } of this.document.runs(
      visibleParts(this.document, start.part),
      { ...this.demand, chars: 0 },
      start.run,
    )) {
      const heading = headingsOf(entries).find((candidate) => candidate.level <= level && isLater(candidate));
      if (heading) return positionOf(heading.id)!;
    }
    return topOf(this.document.info.parts.length);
  }

  async #laterNotes(start: Position, end: Position): Promise<string[]> {
    if (comparePositions(end, topOf(end.part)) === 0) return [];
    const entries = await this.#entriesOf(end.part);
    const inside = entries.filter(({ id }) => isWithin({ start, end }, positionOf(id)!));
    const marks = new Set(inside.flatMap(({ markdown }) => markdown.match(NOTE_MARK) ?? []));
    const isWanted = ({ type, markdown }: Entry) =>
      type === 'footnote' && marks.has(markdown.slice(0, markdown.indexOf(':')));
    return entries.filter((entry) => isWanted(entry) && isFrom(end)(entry)).map(({ id }) => id);
  }

  async #entriesOf(part: number): Promise<Entry[]> {
    const entries: Entry[][] = [];
    for await (const run of this.document.runs([part], this.demand)) entries.push(run.entries);
    return entries.flat();
  }
}
