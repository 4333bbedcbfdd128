/** Takes from a page all that is not running text: tables, running lines, turned text, pictures and charts' labels. */

import { withFractionsJoined } from './fractions.js';
import { findFurniture } from './furniture.js';
import { union, width } from './geometry.js';
import { gatherLabels } from './labels.js';
import { fragmentsOf, type Line } from './lines.js';
import { type Body, bodyOf, isRecognized, PROSE_EMS } from './look.js';
import { withDrawnBullets } from './markers.js';
import { type Solid, solidOf } from './order.js';
import { isLevel } from './orientation.js';
import type { PageContent } from './page.js';
import { picturesOf } from './pictures.js';
import type { Profile } from './profile.js';
import { findTables, type PageTables } from './tables/index.js';
import { wholeLines } from './tabs.js';
import { isStamp, stampReason, turnedSolid, turnedTexts } from './turned.js';

/** What was left out on purpose. */
export interface Dropped {
  kind: 'text' | 'picture';
  /** Its words, or the names of the pictures. */
  text: string;
  reason: string;
}

export interface PageParts {
  body: Body;
  /** The running text, in drawing order. */
  lines: Line[];
  solids: Solid[];
  rejectedTables: PageTables['rejected'];
  /** These three look like furniture, without the evidence to drop them. */
  headers: Line[];
  footers: Line[];
  stamps: Solid[];
  dropped: Dropped[];
}

/** With this many lines of running text in larger type than the document's, a page has a body of its own. */
const OWN_BODY_LINES = 5;

function bodyOn(lines: readonly Line[], { body }: Profile): Body {
  if (body.size === 0 || isRecognized(lines[0]?.words ?? [])) return bodyOf(lines);
  const larger = lines.filter(
    (line) => line.size > body.size + 0.1 && width(line) >= PROSE_EMS * line.size && !line.look.font.bold,
  );
  if (larger.length < OWN_BODY_LINES) return body;
  const own = bodyOf(lines);
  return own.size > body.size && !own.font.bold && !own.font.monospace ? own : body;
}

/** `page` is upright. */
export function partsOf(page: PageContent, index: number, profile: Profile): PageParts {
  const { tables, rejected, figures, rest: words } = findTables(page);
  const level = words.filter(isLevel);
  const turned = level.length === words.length ? [] : words.filter((word) => !isLevel(word));

  const fragments = fragmentsOf(withFractionsJoined(level, page.rules));
  const body = bodyOn(fragments, profile);
  const solids = tables.map(({ box, block }) => solidOf(box, block));
  const setting = { index, height: page.height, body, sample: profile.edges };
  const { content, kept, removed } = findFurniture(fragments, solids, setting);
  const dropped = removed.map(({ line, reason }): Dropped => ({ kind: 'text', text: line.text, reason }));

  const textArea = union([union(content), union(solids)]);
  const stamps: Solid[] = [];
  for (const text of turnedTexts(turned, body)) {
    const isAside = isStamp(text, textArea, page.width, body);
    const reason = isAside && stampReason(text, index, profile.stamps);
    if (reason) dropped.push({ kind: 'text', text: text.text, reason });
    else (isAside ? stamps : solids).push(turnedSolid(text));
  }
  const pictures = picturesOf(page, content, profile.logos);
  for (const { names, reason } of pictures.leftOut) dropped.push({ kind: 'picture', text: names.join(', '), reason });
  const labels = gatherLabels(content, figures, body);
  return {
    body,
    lines: wholeLines(withDrawnBullets(labels.rest, page)),
    solids: [...solids, ...pictures.solids, ...labels.solids],
    rejectedTables: rejected,
    headers: kept.top,
    footers: kept.bottom,
    stamps,
    dropped,
  };
}
