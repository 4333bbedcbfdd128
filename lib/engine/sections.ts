/** A document's sections: the entries of its own outline where it has one, else its headings. */
import type { OutlineEntry } from '../adapters/adapter.js';
import type { Document } from './engine.js';
import type { Demand } from './read-ahead.js';
import { compareAddresses, comparePositions, positionOf, type Entry, type Position } from './run.js';
import { named } from './titles.js';

export interface Section {
  id: string;
  title: string;
  level: number;
  part: number;
  size?: string;
}

export const visibleParts = ({ info }: Document, from = 0): number[] =>
  [...info.parts.keys()].filter((part) => part >= from && !info.parts[part]!.hidden);

export const outlineSections = (outline: OutlineEntry[]): Section[] =>
  outline.map(({ title, level, part, size }, i) => ({ id: `s${i + 1}`, title, level, part, size }));

export const headingsOf = (entries: readonly Entry[]): Section[] =>
  entries.flatMap(({ id, heading }) =>
    heading ? { id, title: heading.text, level: heading.level, part: positionOf(id)!.part } : [],
  );

export async function allHeadings(document: Document, parts: number[], demand?: Demand): Promise<Section[]> {
  const headings: Section[][] = [];
  for await (const run of document.runs(parts, demand)) headings.push(headingsOf(run.entries));
  return headings.flat();
}

/** The open sections at some point of a document, the outermost first. */
export class SectionPath {
  readonly sections: Pick<Section, 'id' | 'title' | 'level'>[] = [];

  enter(section: Pick<Section, 'id' | 'title' | 'level'>): void {
    while ((this.sections.at(-1)?.level ?? 0) >= section.level) this.sections.pop();
    this.sections.push(section);
  }
}

/** The headings of some parts as far as the run of `position`, or undefined if they are not all in the cache. */
function cachedHeadings(document: Document, parts: number[], position: Position): Section[] | undefined {
  const headings: Section[][] = [];
  for (const part of parts) {
    for (let run = 0, last = false; !last && compareAddresses({ part, run }, position) <= 0; run++) {
      const cached = document.cached({ part, run });
      if (!cached) return undefined;
      headings.push(headingsOf(cached.entries));
      last = cached.last;
    }
  }
  return headings.flat();
}

/** The sections that enclose `position`, or undefined if finding them would mean reading earlier parts. */
export async function pathAt(document: Document, position: Position): Promise<SectionPath | undefined> {
  const outline = outlineSections(await document.outline());
  const parts = outline.length > 0 ? [position.part] : visibleParts(document).filter((part) => part <= position.part);
  const headings = cachedHeadings(document, parts, position);
  if (!headings) return undefined;
  const isPassed = ({ id }: Section) => comparePositions(positionOf(id)!, position) <= 0;
  const hasBegun = ({ part, title }: Section) => {
    if (part !== position.part && part !== position.part - 1) return part < position.part;
    // A bookmark can point at the foot of the page before its heading.
    const heading = named(headings, title, part === position.part)[0];
    return heading ? isPassed(heading) : part < position.part;
  };
  // An outline need not be in page order, so the innermost section is the one that began last.
  let innermost = -1;
  outline.forEach((section, i) => {
    if (section.part >= (outline[innermost]?.part ?? 0) && hasBegun(section)) innermost = i;
  });
  const path = new SectionPath();
  for (const section of outline.length > 0 ? outline.slice(0, innermost + 1) : headings.filter(isPassed)) {
    path.enter(section);
  }
  return path;
}
