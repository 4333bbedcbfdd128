import { inputError, warning, type Diagnostic } from '../document/diagnostics.js';
import { nameKey, nearest } from '../document/fold.js';
import { parseRange } from '../document/range.js';
import type { Document } from './engine.js';
import { SectionFinder, topOf, type Extent } from './extent.js';
import { parsePages } from './pages.js';
import type { Demand } from './read-ahead.js';
import { comparePositions } from './run.js';
import { visibleParts } from './sections.js';

export interface Selection {
  /** 1-based pages, slides, sheets, chapters or members, as in `3-5,9`. */
  pages?: string | number;
  /** A section's id or heading text. Its subsections come with it. */
  section?: string;
  /** A sheet's name. */
  sheet?: string;
  /** Cells of one sheet, as in `A1:D50`. */
  range?: string;
}

/** What a selection comes to in one document. */
export interface Scope {
  parts: number[];
  extent?: Extent;
  /** What the caller should know about the choice that was made. */
  notices: Diagnostic[];
}

const LISTED_NAMES = 10;

const badSelection = (message: string, hint: string) => inputError('bad_selection', message, hint);

const sheetName = ({ info }: Document, part: number) => info.parts[part]?.provenance?.sheet_name ?? '';

function listSheets(document: Document, parts: number[]): string {
  const names = parts.slice(0, LISTED_NAMES).map((part) => JSON.stringify(sheetName(document, part)));
  return names.join(', ') + (parts.length > LISTED_NAMES ? ` and ${parts.length - LISTED_NAMES} more` : '');
}

export const isSelection = ({ pages, section, sheet, range }: Selection) =>
  (pages ?? section ?? sheet ?? range) !== undefined;

export async function select(document: Document, selection: Selection, demand: Demand = {}): Promise<Scope> {
  const { pages, sheet, section, range } = selection;
  const { parts: all, unit } = document.info;
  const scope: Scope = { parts: visibleParts(document), notices: [] };
  if (pages !== undefined) {
    if (!unit && String(pages).trim() !== '1') {
      throw badSelection(
        `pages: a ${document.format.label} document has no pages.`,
        `Select by ${document.format.grid ? 'range' : 'section'}.`,
      );
    }
    scope.parts = parsePages(String(pages), all.length, unit ?? 'page');
  }
  if (sheet !== undefined) {
    const part = findSheet(document, sheet);
    if (pages !== undefined && !scope.parts.includes(part)) {
      throw badSelection('sheet: it is not among pages.', 'Give only one of the two.');
    }
    scope.parts = [part];
  }
  if (range !== undefined) checkRange(document, range, scope.parts);
  if (section !== undefined) {
    const finder = new SectionFinder(document, demand);
    const { start, end } = (scope.extent = await finder.find(section, scope.parts));
    const chosen = all[start.part]!.hidden && (pages ?? sheet) === undefined ? [start.part] : scope.parts;
    scope.parts = chosen.filter((part) => part >= start.part && comparePositions(topOf(part), end) < 0);
    if (scope.parts.length === 0) {
      throw badSelection('section: it lies outside the other selection.', 'Give section alone.');
    }
    scope.notices.push(...finder.notices);
  }
  const hidden = [...all.keys()].filter((part) => all[part]!.hidden);
  if (hidden.length > 0 && !isSelection(selection)) {
    const message = `Hidden sheets were left out: ${listSheets(document, hidden)}.`;
    scope.notices.push(warning('hidden_sheets', message, 'Select one with sheet to read it.'));
  }
  return scope;
}

function findSheet(document: Document, wanted: string): number {
  if (document.info.unit !== 'sheet') {
    throw badSelection(`sheet: a ${document.format.label} document has no sheets.`, 'Leave sheet out.');
  }
  const parts = [...document.info.parts.keys()];
  const nameOf = (part: number) => sheetName(document, part);
  const alike = parts.filter((part) => nameKey(nameOf(part)) === nameKey(wanted));
  const found = parts.find((part) => nameOf(part) === wanted) ?? (alike.length === 1 ? alike[0] : undefined);
  if (found !== undefined) return found;
  const similar = nearest(wanted, parts, nameOf, parts.length);
  throw badSelection(
    `sheet: nothing is named ${JSON.stringify(wanted)}.`,
    `The nearest are ${listSheets(document, similar)}.`,
  );
}

function checkRange(document: Document, range: string, parts: number[]): void {
  if (!document.format.grid) {
    throw badSelection(`range: a ${document.format.label} document has no cells.`, 'Select by pages or section.');
  }
  if (!parseRange(range)) {
    throw badSelection(
      `range: ${JSON.stringify(range)} is not a range of cells.`,
      'Write it as A1:D50, A:C, 5:20 or B7.',
    );
  }
  if (parts.length > 1) {
    throw badSelection('range: the workbook has several sheets.', `Add sheet, one of ${listSheets(document, parts)}.`);
  }
}
