/** OpenDocument texts and their templates, packed or flat. */
import type { Open } from '../adapter.js';
import { controlTexts } from '../odf/controls.js';
import { Flow } from '../odf/flow.js';
import { Media } from '../odf/media.js';
import { openOdf, readMetadata, readStyleRoot } from '../odf/package.js';
import { Styles } from '../odf/styles.js';
import { EmbeddedObjects } from '../ole/objects.js';
import { marginBlocks, type PageMargin } from '../shared/asides.js';
import { SILENT } from '../shared/report.js';
import { inRuns } from '../shared/runs.js';
import { isTypewritten } from '../shared/typewritten.js';
import { attribute, child, elements, type XmlElement } from '../shared/xml.js';
import { openBody } from './body.js';

/** The paragraphs, lists and tables from which the body font is judged. */
const OPENING_ELEMENTS = 50;
const DEFAULT_MASTER_PAGE = 'Standard';

export const open: Open = async (input, openContext) => {
  const file = await openOdf(input);
  const media = new Media(file);
  return {
    info: { ...readMetadata(file, openContext), parts: [{}] },
    async *read(_, context) {
      const styleRoot = readStyleRoot(file, context);
      const { root, opening, all } = openBody(file, OPENING_ELEMENTS);
      const stylesOf = (holder: XmlElement | undefined) => new Styles(styleRoot, child(holder, 'automatic-styles'));
      const controls = controlTexts(opening.find(({ local }) => local === 'forms'));
      const source = { styles: stylesOf(root), media, context, controls };
      const setting = {
        ...source,
        isTypewritten: isTypewritten([...new Flow({ ...source, context: SILENT }).stream(opening)]),
      };
      const objects = new EmbeddedObjects(context);
      const flow = new Flow({ ...setting, objects });
      for (const run of inRuns(flow.notes.place(flow.stream(all)))) {
        await objects.fill(context);
        yield run;
      }
      const margins = new Flow({ ...setting, styles: stylesOf(styleRoot) }, flow.notes);
      const pages = usedPages(styleRoot, flow.masterPages);
      yield* inRuns(flow.notes.place(marginBlocks(pages.flatMap((page) => marginsOf(page, margins)))));
    },
    asset: (name) => media.asset(name),
  };
};

/** The master pages that the text starts on, switches to or runs on to. */
function usedPages(styleRoot: XmlElement | undefined, named: Set<string>): XmlElement[] {
  const all = elements(child(styleRoot, 'master-styles'), 'master-page');
  const byName = new Map(all.map((page) => [attribute(page, 'style:name'), page]));
  const used = new Set([byName.get(DEFAULT_MASTER_PAGE) ?? all[0], ...[...named].map((name) => byName.get(name))]);
  for (const page of used) used.add(byName.get(attribute(page, 'style:next-style-name')));
  return [...used].filter((page) => page !== undefined);
}

const marginsOf = (page: XmlElement, flow: Flow): PageMargin[] =>
  elements(page).flatMap((margin) => {
    const kind = (['header', 'footer'] as const).find((name) => margin.local.startsWith(name));
    return kind && attribute(margin, 'style:display') !== 'false' ? { kind, blocks: flow.blocks(margin) } : [];
  });
