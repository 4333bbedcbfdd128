import { integer } from '../ooxml/markup.js';
import type { Frame } from '../shared/reading-order.js';
import { child, type XmlElement } from '../shared/xml.js';

/** Rotations are in 60,000ths of a degree. */
const QUARTER_TURN = 90 * 60_000;

/** The upright box that a shape fills, if it has a place of its own. */
export function frameOf(shape: XmlElement): Frame | undefined {
  const transform = child(child(shape, 'spPr') ?? child(shape, 'grpSpPr') ?? shape, 'xfrm');
  const offset = child(transform, 'off')?.attributes;
  const extent = child(transform, 'ext')?.attributes;
  if (!offset || !extent) return undefined;
  const left = integer(offset.x) ?? 0;
  const top = integer(offset.y) ?? 0;
  const width = integer(extent.cx) ?? 0;
  const height = integer(extent.cy) ?? 0;
  const isSideways = Math.round((integer(transform?.attributes.rot) ?? 0) / QUARTER_TURN) % 2 !== 0;
  if (!isSideways) return { left, top, width, height };
  const shift = (width - height) / 2;
  return { left: left + shift, top: top - shift, width: height, height: width };
}
