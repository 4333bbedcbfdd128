/**
 * What page layout takes: plain boxes, from a PDF's drawing operators or from OCR. Units are points. The origin is the
 * top left corner of the page as a viewer shows it, and y grows downwards.
 */

export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export interface Font {
  /** Without a subset prefix. */
  name: string;
  bold: boolean;
  italic: boolean;
  monospace: boolean;
}

/** How far a word's box reaches above and below its baseline, in ems. */
export const [ASCENT, DESCENT] = [0.8, 0.2];

/**
 * One word, or the part of one that is set in one font on one baseline. It holds no white space. Its text is in
 * visual order along its direction, with ligatures spelled out. Its box reaches from 0.8 of the size above the
 * baseline to 0.2 below.
 */
export interface Word extends Box {
  text: string;
  size: number;
  /** Shared by all words of the page that are set in it. */
  font: Font;
  /** Degrees clockwise from left-to-right, rounded. Vertical writing counts as 90. */
  angle: number;
  /** Upright glyphs that run downwards. */
  vertical?: boolean;
  /** A space glyph, or OCR's word break, came just before it. */
  spaceBefore: boolean;
  /** As 0xRRGGBB. */
  color: number;
  /** The innermost structure element of a tagged PDF that holds it. */
  tag?: Tag;
  /** The PDF marks it as decoration or pagination. */
  artifact?: boolean;
  url?: string;
  /** OCR's confidence, from 0 to 100. */
  confidence?: number;
}

export interface Tag {
  /** A standard role, such as `H2`, `P`, `LI` or `TD`. */
  role: string;
  parent?: Tag;
  /** Its place in the page's logical order. */
  order: number;
  alt?: string;
}

/** A level or upright line: a stroke, a side of a stroked rectangle, or a thin filled rectangle. */
export interface Rule extends Box {
  horizontal: boolean;
}

/** Any other painted path. */
export interface Shape extends Box {
  kind: 'rectangle' | 'curve' | 'polygon';
  /** The fill as 0xRRGGBB; left out if it is only stroked. */
  fill?: number;
}

export interface PlacedImage extends Box {
  /** The asset name. */
  name: string;
  alt?: string;
}

export interface PageContent {
  width: number;
  height: number;
  /** In drawing order, with overprinted copies merged and the values of form fields added. */
  words: Word[];
  rules: Rule[];
  shapes: Shape[];
  images: PlacedImage[];
}
