/** A list of sheets as an open document. */
import { heading, type Block } from '../../document/tree.js';
import type { DocumentInfo, OpenDocument, ReadContext } from '../adapter.js';
import { damaged } from '../shared/errors.js';
import type { Sheet } from './model.js';
import { runsOf } from './runs.js';

export interface SheetEntry {
  name: string;
  hidden: boolean;
  /** Its extent, such as `A1:F20001`, where that is known without reading its cells. */
  size(): Promise<string | undefined> | string | undefined;
  open(context: ReadContext): Promise<Sheet> | Sheet;
}

/** Puts off work that the sheets share until the first of them is read. */
export function once<T>(make: () => T): () => T {
  let made: T | undefined;
  return () => (made ??= make());
}

export function workbookOf(sheets: SheetEntry[], about: Pick<DocumentInfo, 'title' | 'metadata'>): OpenDocument {
  if (sheets.length === 0) throw damaged('The workbook lists no sheets.');
  return {
    info: {
      ...about,
      unit: 'sheet',
      parts: sheets.map(({ name, hidden }) => ({ provenance: { sheet_name: name }, ...(hidden && { hidden }) })),
    },
    read: (part, context) => readSheet(sheets, part, context),
    async outline() {
      const entries = [];
      for (const [part, sheet] of sheets.entries()) {
        entries.push({ title: sheet.name, level: 1, part, size: await sizeOf(sheet) });
      }
      return entries;
    },
  };
}

/** A damaged sheet is still listed. Reading it reports the damage. */
async function sizeOf(sheet: SheetEntry): Promise<string | undefined> {
  try {
    return await sheet.size();
  } catch {
    return undefined;
  }
}

async function* readSheet(sheets: SheetEntry[], part: number, context: ReadContext): AsyncGenerator<Block[]> {
  const entry = sheets[part]!;
  const naming = { subject: `The sheet "${entry.name}"`, prefix: `s${part + 1}` };
  let lead: Block[] = [heading(1, entry.name, `the name of sheet ${part + 1} of ${sheets.length}`)];
  for await (const run of runsOf(await entry.open(context), naming, context)) {
    yield lead.concat(run);
    lead = [];
  }
}

/** Hidden rows and columns hold data too, such as the rows that a filter leaves out. */
export const noteHiddenCells = (context: Pick<ReadContext, 'warn'>) =>
  context.warn('hidden_cells', 'Rows or columns that the sheet hides are included.', { level: 'Info' });

export const warnUncalculated = (context: Pick<ReadContext, 'warn'>) =>
  context.warn('uncalculated_formulas', 'Some formulas were saved without a result, and are shown in its place.', {
    hint: 'Open the workbook in a spreadsheet program and save it again.',
  });
