/** Finds sections: by the document's own outline where it has one, which reads only their edges, else by its headings. */
import type { OutlineEntry } from '../adapters/adapter.js';
import { inputError, warning, type Diagnostic } from '../document/diagnostics.js';
import { clip } from '../document/excerpt.js';
import { nameKey, nearest } from '../document/fold.js';
import type { Document } from './engine.js';
import type { Demand } from './read-ahead.js';
import { comparePositions, positionOf, type Entry, type Position } from './run.js';

export interface Section {
  id: string;
  title: string;
  level: number;
  part: number;
  size?: string;
}

/** From `start` up to, and without, `end`. */
export interface Extent {
  start: Position;
  end: Position;
}

const SUGGESTIONS = 5;
const TITLE_CHARS = 80;
/** A number or label before a title, as in "3.2 ", "A.1 " or "Chapter 4: ". */
const NUMBERING =
  /^\s*(?:(?:\p{L}+\s+)?(?:[A-Z]\.)?\d+(?:\.\d+)*[.:)]?|(?:\p{L}+\s+)?[A-Z]+[.:)]|第.{1,5}?[章节節部])\s*/u;

const bareKey = (title: string) => nameKey(title.replace(NUMBERING, ''));
const sameTitle = (a: string, b: string) =>
  nameKey(a) === nameKey(b) || (bareKey(a) !== '' && bareKey(a) === bareKey(b));
const topOf = (part: number): Position => ({ part, run: 0, index: 0 });

export const visibleParts = ({ info }: Document, from = 0): number[] =>
  [...info.parts.keys()].filter((part) => part >= from && !info.parts[part]!.hidden);

export const outlineSections = (outline: OutlineEntry[]): Section[] =>
  outline.map((entry, i) => ({ ...entry, id: `s${i + 1}` }));

const toSection = ({ id, heading }: Entry): Section[] =>
  heading ? [{ id, title: heading.text, level: heading.level, part: positionOf(id)!.part }] : [];

async function* headingsIn(document: Document, parts: number[], demand?: Demand): AsyncGenerator<Section> {
  for await (const run of document.runs(parts, demand)) yield* run.entries.flatMap(toSection);
}

export async function allHeadings(document: Document, parts: number[], demand?: Demand): Promise<Section[]> {
  const headings: Section[] = [];
  for await (const heading of headingsIn(document, parts, demand)) headings.push(heading);
  return headings;
}

/** The sections that `wanted` names, by the strictest rule that finds any. */
function named(sections: Section[], wanted: string, loosely: boolean): Section[] {
  const key = nameKey(wanted);
  const rules: ((section: Section) => boolean)[] = [
    ({ id, title }) => id === wanted || title === wanted,
    ({ title }) => key !== '' && nameKey(title) === key,
    ({ title }) => NUMBERING.exec(title)?.[0].replace(/[.:)\s]+$/, '') === wanted,
    ({ title }) => sameTitle(title, wanted),
  ];
  if (loosely) rules.push(({ title }) => key !== '' && nameKey(title).includes(key));
  return rules.map((rule) => sections.filter(rule)).find((found) => found.length > 0) ?? [];
}

const describeSections = (sections: Section[]) =>
  sections.map(({ id, title }) => `${JSON.stringify(clip(title, TITLE_CHARS))} (${id})`).join(', ');

export async function findSection(
  document: Document,
  wanted: string,
  parts: number[],
  demand: Demand,
): Promise<Extent & { notice?: Diagnostic }> {
  const outline = outlineSections(await document.outline());
  const selected = new Set(parts);
  let known = outline.filter(({ part, id }) => selected.has(part) || id === wanted);
  let found = named(known, wanted, false);
  if (found.length === 0) {
    const part = positionOf(wanted)?.part;
    const headings = await allHeadings(
      document,
      part === undefined ? parts : parts.filter((other) => other === part),
      demand,
    );
    found = named(headings, wanted, false);
    if (found.length === 0 && part === undefined) found = named(known, wanted, true);
    if (found.length === 0 && part === undefined) found = named(headings, wanted, true);
    if (known.length === 0) known = headings;
  }
  const [section, ...others] = found;
  if (!section) {
    const similar = nearest(wanted, known, ({ title }) => title, SUGGESTIONS);
    const hint =
      similar.length > 0
        ? `The nearest are ${describeSections(similar)}.`
        : 'No headings were found; select by pages, or search.';
    throw inputError('bad_selection', `section: nothing is named ${JSON.stringify(clip(wanted, TITLE_CHARS))}.`, hint);
  }
  const extent = await extentOf(document, section, outline, demand);
  if (others.length === 0) return extent;
  const message = `${found.length} sections match; this is the first. Others are ${describeSections(others.slice(0, SUGGESTIONS))}.`;
  return {
    ...extent,
    notice: warning('ambiguous_section', message, 'Pass an id as section.'),
  };
}

async function extentOf(document: Document, section: Section, outline: Section[], demand: Demand): Promise<Extent> {
  const listed = outline.findIndex(
    (entry) =>
      entry === section ||
      (!outline.includes(section) && entry.part === section.part && sameTitle(entry.title, section.title)),
  );
  const start =
    positionOf(section.id) ?? (await locate(document, section, topOf(section.part), demand)) ?? topOf(section.part);
  const after = { ...start, index: start.index + 1 };
  const end = topOf(document.info.parts.length);
  if (listed >= 0) {
    const next = outline
      .slice(listed + 1)
      .find(({ level, part }) => level <= outline[listed]!.level && part >= section.part);
    if (!next) return { start, end };
    // A bookmark whose heading is not found starts its part, unless that would leave this section nothing.
    return {
      start,
      end: (await locate(document, next, after, demand)) ?? topOf(Math.max(next.part, section.part + 1)),
    };
  }
  for await (const heading of headingsIn(document, visibleParts(document, section.part), { ...demand, chars: 0 })) {
    const position = positionOf(heading.id)!;
    if (heading.level <= section.level && comparePositions(position, after) >= 0) return { start, end: position };
  }
  return { start, end };
}

/** Where an outline entry's heading stands in its part, at `from` or later. A slide or sheet is a section as a whole. */
async function locate(
  document: Document,
  { part, title }: Section,
  from: Position,
  demand: Demand,
): Promise<Position | undefined> {
  if (document.info.unit !== 'page' && document.info.unit !== 'chapter') return undefined;
  const later = (await allHeadings(document, [part], demand)).filter(
    ({ id }) => comparePositions(positionOf(id)!, from) >= 0,
  );
  const heading = named(later, title, true)[0];
  return heading && positionOf(heading.id);
}

/** The open sections at some point of a document, the outermost first. */
export class SectionPath {
  readonly sections: Pick<Section, 'id' | 'title' | 'level'>[] = [];

  enter(section: Pick<Section, 'id' | 'title' | 'level'>): void {
    while ((this.sections.at(-1)?.level ?? 0) >= section.level) this.sections.pop();
    this.sections.push(section);
  }
}

/** The headings of some parts up to and with `position`, or undefined if they are not all in the cache. */
function cachedHeadings(document: Document, parts: number[], position: Position): Section[] | undefined {
  const headings: Section[] = [];
  for (const part of parts) {
    for (let run = 0, last = false; !last && comparePositions({ part, run, index: 0 }, position) <= 0; run++) {
      const cached = document.cached({ part, run });
      if (!cached) return undefined;
      for (const heading of cached.entries.flatMap(toSection)) headings.push(heading);
      last = cached.last;
    }
  }
  return headings.filter(({ id }) => comparePositions(positionOf(id)!, position) <= 0);
}

/** The sections that enclose `position`, or undefined if finding them would mean reading earlier parts. */
export async function pathAt(document: Document, position: Position): Promise<SectionPath | undefined> {
  const outline = outlineSections(await document.outline());
  const parts = outline.length > 0 ? [position.part] : visibleParts(document).filter((part) => part <= position.part);
  const headings = cachedHeadings(document, parts, position);
  if (!headings) return undefined;
  // An outline need not be in page order, so the innermost section is the one that began last.
  let innermost = -1;
  outline.forEach(({ part, title }, i) => {
    const hasBegun = part < position.part || (part === position.part && named(headings, title, true).length > 0);
    if (hasBegun && part >= (outline[innermost]?.part ?? 0)) innermost = i;
  });
  const path = new SectionPath();
  for (const section of outline.length > 0 ? outline.slice(0, innermost + 1) : headings) path.enter(section);
  return path;
}
