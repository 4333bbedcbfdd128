/** The control words of RTF that set how text, paragraphs and table rows look. */
import type { Marks } from '../../document/tree.js';
import type { CellFormat, RowFormat } from '../word/table.js';
import type { Control } from './groups.js';
import type { Font, Header } from './header.js';

/** What a group inherits from the one around it, and gives up at its end. */
export interface State {
  /** Never changed in place, so that runs can be compared by identity. */
  marks: Marks;
  font: Font;
  /** The font of double-byte text, where it is named apart from the main one. */
  wideFont?: Font;
  isWide: boolean;
  hasCodeStyle: boolean;
  fontsMarkCode: boolean;
  hidden: boolean;
  deleted: boolean;
  paragraph: Readonly<ParagraphState>;
}

interface ParagraphState {
  style: number;
  depth: number;
  outlineLevel?: number;
  list?: number;
  listLevel: number;
  indent: number;
  hangs: boolean;
}

const PLAIN_PARAGRAPH: ParagraphState = { style: 0, depth: 0, listLevel: 0, indent: 0, hangs: false };
const NO_MARKS: Marks = {};

export const initialState = (header: Header, fontsMarkCode: boolean): State => ({
  marks: NO_MARKS,
  font: header.defaultFont,
  wideFont: undefined,
  isWide: false,
  hasCodeStyle: false,
  fontsMarkCode,
  hidden: false,
  deleted: false,
  paragraph: PLAIN_PARAGRAPH,
});

type Setter = (state: State, value: number, header: Header) => unknown;

function setMark(state: State, mark: keyof Marks, isOn: boolean): void {
  if (!!state.marks[mark] === isOn) return;
  const { [mark]: _, ...others } = state.marks;
  state.marks = isOn ? { ...others, [mark]: true } : others;
}

const toggle =
  (mark: keyof Marks): Setter =>
  (state, value) =>
    setMark(state, mark, value !== 0);

function setPosition(state: State, position?: 'sup' | 'sub'): void {
  setMark(state, 'sup', position === 'sup');
  setMark(state, 'sub', position === 'sub');
}

function setFont(state: State, font: Font, hasCodeStyle: boolean): void {
  state.font = font;
  state.hasCodeStyle = hasCodeStyle;
  setMark(state, 'code', (font.isFixed && state.fontsMarkCode) || hasCodeStyle);
}

function setParagraph<Key extends keyof ParagraphState>(state: State, key: Key, value: ParagraphState[Key]): void {
  if (state.paragraph[key] !== value) state.paragraph = { ...state.paragraph, [key]: value };
}

/** By control word. One that is written without a value gets 1. */
export const SETTERS = new Map(
  Object.entries<Setter>({
    plain: (state, _, header) =>
      Object.assign(state, initialState(header, state.fontsMarkCode), { paragraph: state.paragraph }),
    b: toggle('bold'),
    i: toggle('italic'),
    strike: toggle('strike'),
    striked: toggle('strike'),
    super: (state, value) => setPosition(state, value ? 'sup' : undefined),
    sub: (state, value) => setPosition(state, value ? 'sub' : undefined),
    nosupersub: (state) => setPosition(state),
    v: (state, value) => (state.hidden = value !== 0),
    deleted: (state, value) => (state.deleted = value !== 0),
    mvf: (state, value) => (state.deleted = value !== 0),
    f: (state, value, { fonts, defaultFont }) => {
      setFont(state, fonts.get(value) ?? defaultFont, state.hasCodeStyle);
      if (state.isWide) state.wideFont = state.font;
    },
    af: (state, value, { fonts }) => state.isWide && (state.wideFont = fonts.get(value)),
    dbch: (state) => (state.isWide = true),
    loch: (state) => (state.isWide = false),
    hich: (state) => (state.isWide = false),
    cs: (state, value, { styles }) => setFont(state, state.font, styles.get(value)?.isCode ?? false),
    pard: (state) => (state.paragraph = PLAIN_PARAGRAPH),
    s: (state, value) => setParagraph(state, 'style', value),
    intbl: (state, value) => setParagraph(state, 'depth', value && Math.max(1, state.paragraph.depth)),
    itap: (state, value) => setParagraph(state, 'depth', Math.max(0, value)),
    outlinelevel: (state, value) => setParagraph(state, 'outlineLevel', value),
    ls: (state, value) => setParagraph(state, 'list', value),
    ilvl: (state, value) => setParagraph(state, 'listLevel', value),
    li: (state, value) => setParagraph(state, 'indent', value),
    fi: (state, value) => setParagraph(state, 'hangs', value < 0),
  }),
);

/** The latest row definition. It may come before the row's cells or after them, and holds for later rows too. */
export class RowDefinition {
  format: RowFormat = { left: 0, cells: [] };
  #cell: Omit<CellFormat, 'right'> = {};

  apply({ word, value = 0 }: Control): void {
    if (word === 'trowd') [this.format, this.#cell] = [{ left: 0, cells: [] }, {}];
    else if (word === 'trleft') this.format.left = value;
    else if (word === 'trhdr') this.format.isHeader = true;
    else if (word === 'clmrg') this.#cell.joinsLeft = true;
    else if (word === 'clvmrg') this.#cell.joinsAbove = true;
    else if (word === 'cellx') {
      this.format.cells.push({ ...this.#cell, right: value });
      this.#cell = {};
    }
  }
}
