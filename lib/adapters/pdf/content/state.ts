import type { Box, Tag } from '../../layout/page.js';
import type { ColorSpace } from '../core-types.js';
import type { PdfFont } from '../fonts.js';
import type { Matrix } from './geometry.js';

/** What `q` saves and `Q` restores. */
export interface GraphicsState {
  /** Maps user space to the page as it is shown. */
  matrix: Matrix;
  /** The box around the clipping path. */
  clip: Box;
  fill: number;
  fillSpace: ColorSpace | undefined;
  lineWidth: number;
  font: PdfFont | undefined;
  fontSize: number;
  charSpacing: number;
  wordSpacing: number;
  /** Horizontal scaling, where 1 is none. */
  stretch: number;
  leading: number;
  rise: number;
  renderMode: number;
}

export const initialState = (matrix: Matrix, clip: Box): GraphicsState => ({
  matrix,
  clip,
  fill: 0,
  fillSpace: undefined,
  lineWidth: 1,
  font: undefined,
  fontSize: 0,
  charSpacing: 0,
  wordSpacing: 0,
  stretch: 1,
  leading: 0,
  rise: 0,
  renderMode: 0,
});

/** A spread would take ten times as long, and some pages save the state for every word. */
export const copyOf = (state: GraphicsState): GraphicsState => ({
  matrix: state.matrix,
  clip: state.clip,
  fill: state.fill,
  fillSpace: state.fillSpace,
  lineWidth: state.lineWidth,
  font: state.font,
  fontSize: state.fontSize,
  charSpacing: state.charSpacing,
  wordSpacing: state.wordSpacing,
  stretch: state.stretch,
  leading: state.leading,
  rise: state.rise,
  renderMode: state.renderMode,
});

/** What the enclosing marked-content sequences say about whatever is drawn. */
export interface Marking {
  readonly tag: Tag | undefined;
  readonly artifact: boolean;
  /** It lies in a layer that is switched off. */
  readonly hidden: boolean;
}

export const UNMARKED: Marking = { tag: undefined, artifact: false, hidden: false };
