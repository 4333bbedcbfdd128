/** The scattered labels of a chart or diagram, gathered into one block that is read row by row. */

import { paragraph } from '../../document/tree.js';
import { contains, grownBy, holdsCentre, union, width } from './geometry.js';
import { linesToInlines } from './inlines.js';
import { type Line, rowsOf } from './lines.js';
import type { Body } from './look.js';
import { type Solid, solidOf } from './order.js';
import type { Box } from './page.js';
import { endsSentence, isCaption, isSourceNote } from './patterns.js';

const FEWEST_LABELS = 5;
const MAX_FIGURES = 30;
/** Ems. */
const LABEL_WIDTH = 14;
const REACH = 2.5;
const LABEL_SIZE = 1.1;

function labelsOf(figure: Box, lines: readonly Line[], body: Body): Line[] {
  const isLabel = (line: Line) =>
    line.size <= LABEL_SIZE * body.size &&
    width(line) < LABEL_WIDTH * line.size &&
    !isCaption(line.text) &&
    !isSourceNote(line.text);
  // Axes stand just outside the plot. The short last line of a paragraph may stand there too.
  const isAxis = (line: Line) => !endsSentence(line.text) && (line.size < body.size || /^[^\p{L}]+$/u.test(line.text));
  const reach = grownBy(figure, REACH * body.size);
  const labels = lines.filter((line) => isLabel(line) && holdsCentre(isAxis(line) ? reach : figure, line));
  const box = union(labels);
  const within = lines.filter((line) => contains(box, line, 1));
  return labels.length >= FEWEST_LABELS && labels.length > 0.8 * within.length ? within : [];
}

export function gatherLabels(lines: readonly Line[], figures: readonly Box[], body: Body) {
  const solids: Solid[] = [];
  let rest = lines;
  for (const figure of figures.slice(0, MAX_FIGURES)) {
    const labels = new Set(labelsOf(figure, rest, body));
    if (labels.size === 0) continue;
    const rows = rowsOf([...labels].flatMap((line) => line.words));
    const inlines = linesToInlines(rows, {
      breaks: new Set(rows.slice(1)),
      without: { bold: true, italic: true, sup: true },
    });
    solids.push(solidOf(union([...labels]), paragraph(inlines)));
    rest = rest.filter((line) => !labels.has(line));
  }
  return { solids, rest };
}
