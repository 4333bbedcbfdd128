/** Pictures as OCR works on them: one byte for each pixel, 0 for black. */
import type { Sharp } from 'sharp';
import { fromPixels } from '../image/decode.js';
import type { Pixels } from '../image/pixels.js';
import { union } from '../layout/geometry.js';
import type { Box } from '../layout/page.js';

export interface Grey {
  width: number;
  height: number;
  data: Uint8Array;
}

export const WHITE = 255;
/** An A3 page at 300 dpi has 17 million pixels. Tesseract counts along a side in 16 bits. */
const MOST_PIXELS = 20_000_000;
const LONGEST_SIDE = 30_000;

/** The largest factor by which a picture can be scaled and still be read. */
export const largestScale = ({ width, height }: { width: number; height: number }) =>
  Math.min(Math.sqrt(MOST_PIXELS / (width * height)), LONGEST_SIDE / Math.max(width, height));

async function pixelsOf(image: Sharp): Promise<Grey> {
  const { data, info } = await image.toColourspace('b-w').raw().toBuffer({ resolveWithObject: true });
  return { width: info.width, height: info.height, data: new Uint8Array(data.buffer, data.byteOffset, data.length) };
}

const resized = (image: Sharp, { width, height }: { width: number; height: number }, scale: number) =>
  scale === 1 ? image : image.resize(Math.ceil(width * scale), Math.ceil(height * scale), { fit: 'fill' });

/** A picture on white paper, scaled down if it is too large to read. */
export const greyOf = (source: { image: Sharp; width: number; height: number }): Promise<Grey> =>
  pixelsOf(resized(source.image.flatten({ background: 'white' }), source, Math.min(1, largestScale(source))));

/** The brightness of RGBA pixels that are all opaque, by weights that add up to 256. */
export function greyOfOpaque({ width, height, data: rgba }: Pixels): Grey {
  const data = new Uint8Array(width * height);
  for (let at = 0; at < data.length; at++) {
    data[at] = (77 * rgba[4 * at]! + 150 * rgba[4 * at + 1]! + 29 * rgba[4 * at + 2]!) >> 8;
  }
  return { width, height, data };
}

export const scaled = (grey: Grey, scale: number): Promise<Grey> => pixelsOf(resized(fromPixels(grey, 1), grey, scale));

/** Turned clockwise, on paper that grows to hold the corners. */
export const turned = (grey: Grey, degrees: number): Promise<Grey> =>
  pixelsOf(fromPixels(grey, 1).rotate(degrees, { background: 'white' }));

/** A piece of a picture, and where its corner lies in the whole. */
export interface Cutting extends Grey {
  left: number;
  top: number;
}

/** Keeps the soft edge around a box of ink. */
const FRINGE = 2;

/** Only what lies in `boxes`, on white paper with a margin. */
export function cutOut(grey: Grey, boxes: readonly Box[], margin: number): Cutting {
  const all = union(boxes);
  const [left, top] = [all.left - margin - FRINGE, all.top - margin - FRINGE];
  const [width, height] = [all.right + margin + FRINGE - left, all.bottom + margin + FRINGE - top];
  const data = new Uint8Array(width * height).fill(WHITE);
  for (const box of boxes) {
    const [from, to] = [Math.max(0, box.left - FRINGE), Math.min(grey.width, box.right + FRINGE)];
    for (let y = Math.max(0, box.top - FRINGE); y < Math.min(grey.height, box.bottom + FRINGE); y++) {
      data.set(grey.data.subarray(y * grey.width + from, y * grey.width + to), (y - top) * width + from - left);
    }
  }
  return { width, height, data, left, top };
}

export const toPgm = ({ width, height, data }: Grey) =>
  Buffer.concat([Buffer.from(`P5 ${width} ${height} ${WHITE}\n`), data]);
