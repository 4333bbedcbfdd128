/** Reads one picture: straightens and cleans it, settles its language and which way is up, and runs Tesseract. */
import { centreX, centreY, commonest, median, width } from '../layout/geometry.js';
import type { Box, Rule, Shape } from '../layout/page.js';
import { BoxGrid } from '../shared/box-grid.js';
import { cutOut, type Cutting, type Grey, largestScale, scaled, turned } from './grey.js';
import { type Ink, inkOf, isIntricate } from './ink.js';
import { CHINESE, ENGLISH } from './languages.js';
import { clearPanels, darkenPaleType, whitenPaper } from './paper.js';
import { isSideways, skewOf, STEEPEST_SKEW } from './pose.js';
import { liftRules } from './rules.js';
import { DOUBTFUL, fullWidth, holdsText, isStrayText, isText, SURE, sureWidth } from './sift.js';
import type { Read } from './tesseract.js';
import { HAN, type ReadWord, stretchesOf, styleWords } from './words.js';

/** What was found, in the pixels of the picture as it was read. */
export interface Recognized {
  width: number;
  height: number;
  words: ReadWord[];
  rules: Rule[];
  shapes: Shape[];
  /** Stretches that were taken for parts of a drawing or for noise. */
  rejected: ReadWord[][];
  languages: string;
  /** What was done to the picture: its scaling, and its clockwise turn in degrees. */
  scale: number;
  turn: number;
}

/** Letter sizes in pixels: Tesseract reads best between the first two, and others are scaled to the third. */
const [SMALL_LETTERS, LARGE_LETTERS, GOOD_LETTERS] = [13, 60, 24];
const GREATEST_ENLARGEMENT = 4;
/** The resolution at which a letter of 10 pt type has one pixel. Tesseract's thresholds assume such type. */
const DPI_PER_PIXEL = 11;
const [LEAST_DPI, MOST_DPI] = [70, 1200];
/** The piece that is read on trial, in letter sizes. */
const [TRIAL_WIDTH, TRIAL_HEIGHT] = [30, 5];
const IDEOGRAPH_WEIGHT = 10;
/** A reading that is sure of this share of its width needs no rival, and a rival must do better by this factor. */
const [CONVINCING, CLEARLY_BETTER] = [0.7, 1.3];
/** With this share of a page in doubt, it may have Chinese that the trial missed. */
const MIXED_SHARE = 0.12;
/** More unread letters than this are the grain of a photograph. */
const MOST_LEFTOVERS = 400;

interface Sheet {
  grey: Grey;
  ink: Ink;
  walls: Rule[];
}

const sheetOf = (grey: Grey): Sheet => ({ grey, ink: inkOf(grey), walls: [] });

/** Reads a sheet or a cutting from it. The words are placed on the sheet. */
async function readStretches(
  read: Read,
  part: Grey | Cutting,
  { ink, walls }: Sheet,
  languages: string,
  as: 'page' | 'block',
) {
  const dpi = Math.min(MOST_DPI, Math.max(LEAST_DPI, ink.letterSize * DPI_PER_PIXEL));
  const lines = await read(part, languages, as, dpi);
  return lines.flatMap((line) =>
    stretchesOf(line, { blots: ink.blots, walls }, 'left' in part ? part : { left: 0, top: 0 }),
  );
}

/** Brings the type to a good size and its lines level, though perhaps upside down. */
async function straighten(grey: Grey): Promise<{ sheet: Sheet; scale: number; turn: number }> {
  let sheet = sheetOf(grey);
  const { letterSize } = sheet.ink;
  const isGood = letterSize === 0 || (letterSize >= SMALL_LETTERS && letterSize <= LARGE_LETTERS);
  const scale = isGood ? 1 : Math.min(GOOD_LETTERS / letterSize, GREATEST_ENLARGEMENT, largestScale(grey));
  if (scale !== 1) sheet = sheetOf(await scaled(grey, scale));
  const quarter = isSideways(sheet.grey, sheet.ink) ? 90 : 0;
  if (quarter) sheet = sheetOf(await turned(sheet.grey, quarter));
  const skew = skewOf(sheet.grey, sheet.ink);
  if (skew) sheet = sheetOf(await turned(sheet.grey, skew));
  return { sheet, scale, turn: quarter + skew };
}

/** The piece of a sheet where most of `among` lie, with a leaning to any that look Chinese. */
function trialPiece({ grey, ink }: Sheet, among: readonly Box[]): Grey {
  const [across, down] = [TRIAL_WIDTH * ink.letterSize, TRIAL_HEIGHT * ink.letterSize];
  const cellOf = (box: Box) => Math.floor(centreY(box) / down) * grey.width + Math.floor(centreX(box) / across);
  const cell = commonest(among, cellOf, (box) => (isIntricate(grey, ink, box) ? IDEOGRAPH_WEIGHT : 1));
  const inside = among.filter((box) => cellOf(box) === cell);
  const [x, y] = [median(inside.map(centreX)), median(inside.map(centreY))];
  const window = { left: x - across / 2, top: y - down / 2, right: x + across / 2, bottom: y + down / 2 };
  const boxes = ink.blots.within(window);
  return cutOut(grey, boxes.length > 0 ? boxes : inside, ink.letterSize);
}

interface Reading {
  languages: string;
  turn: number;
}

/** Tries readings on a small piece, the likeliest first, and gives the one that Tesseract is surest of. */
async function bestReading(read: Read, piece: Grey, sheet: Sheet, readings: Reading[]): Promise<Reading> {
  let [best, most] = [readings[0]!, 0];
  for (const reading of readings) {
    const grey = reading.turn ? await turned(piece, reading.turn) : piece;
    const words = (await readStretches(read, grey, sheet, reading.languages, 'block')).flat();
    const isNeedless =
      reading.languages === CHINESE && !words.some((word) => word.confidence >= SURE && HAN.test(word.text));
    const sure = isNeedless || !holdsText(words) ? 0 : sureWidth(words);
    if (sure <= most * CLEARLY_BETTER) continue;
    [best, most] = [reading, sure];
    if (sure >= CONVINCING * fullWidth(words)) break;
  }
  return best;
}

/** Tesseract's search for columns passes over lone numbers and sparse cells. This reads what it left. */
async function readLeftovers(read: Read, sheet: Sheet, words: ReadWord[], languages: string) {
  const { grey, ink } = sheet;
  const grid = ink.blots;
  const taken = new Set(words.flatMap((word) => grid.within(word, ink.letterSize / 4)));
  const letters = ink.letters.filter((letter) => !taken.has(letter));
  if (letters.length === 0 || letters.length > MOST_LEFTOVERS) return [];
  const near = ink.letterSize;
  const blots = letters.flatMap((letter) => grid.within(letter, near, near / 2));
  const piece = cutOut(
    grey,
    blots.filter((blot) => !taken.has(blot)),
    near,
  );
  return readStretches(read, piece, sheet, languages, 'block');
}

/** Where lines are staggered, Tesseract may read a piece of a word again as a line of its own. */
function withoutEchoes(stretches: ReadWord[][]): ReadWord[][] {
  const lone = new BoxGrid(
    stretches.flatMap((stretch) => (stretch.length === 1 && stretch[0]!.confidence < SURE ? stretch : [])),
  );
  const echoes = new Set(
    stretches.flat().flatMap((word) => lone.within(word).filter((other) => width(other) < width(word))),
  );
  return stretches.filter(([first]) => !echoes.has(first!));
}

async function readSheet(read: Read, sheet: Sheet, languages: string) {
  if (sheet.ink.letters.length === 0) return { kept: [], rejected: [] };
  const first = await readStretches(read, sheet.grey, sheet, languages, 'page');
  const kept = withoutEchoes(first.filter(isText));
  const added = (await readLeftovers(read, sheet, kept.flat(), languages)).filter(isStrayText);
  const recovered = new BoxGrid(added.flat());
  const rejected = first.filter(
    (stretch) => !isText(stretch) && !stretch.some((word) => recovered.within(word).length > 0),
  );
  return { kept: kept.concat(added), rejected };
}

/** Whether the words that English made little of are Chinese. */
async function hasChinese(read: Read, sheet: Sheet, words: ReadWord[]): Promise<boolean> {
  const doubtful = words.filter((word) => word.confidence < DOUBTFUL);
  if (fullWidth(doubtful) <= MIXED_SHARE * fullWidth(words)) return false;
  const piece = trialPiece(
    sheet,
    doubtful.map((word) => word.ink),
  );
  const readings = [ENGLISH, CHINESE].map((languages) => ({ languages, turn: 0 }));
  return (await bestReading(read, piece, sheet, readings)).languages === CHINESE;
}

/** The language of a levelled sheet, and the further turn that sets it upright. */
async function readingOf(read: Read, sheet: Sheet, wasSideways: boolean, chosen: string | undefined): Promise<Reading> {
  // Sparse figures and upright Chinese can look sideways, so that turn may have to be undone.
  const turns = wasSideways ? [0, 180, 270] : [0, 180];
  const readings = (chosen ? [chosen] : [ENGLISH, CHINESE]).flatMap((languages) =>
    turns.map((turn) => ({ languages, turn })),
  );
  const { letters } = sheet.ink;
  return letters.length > 0 ? bestReading(read, trialPiece(sheet, letters), sheet, readings) : readings[0]!;
}

/** Turns a sheet upright, and takes its panels and rules off it. */
async function clean(
  level: Sheet,
  turn: number,
  wasEvenlyLit: boolean,
): Promise<{ sheet: Sheet; shapes: Shape[]; rules: Rule[] }> {
  const grey = turn ? await turned(level.grey, turn) : level.grey;
  const letterSize = level.ink.letterSize || GOOD_LETTERS;
  const shapes = clearPanels(grey, letterSize, wasEvenlyLit);
  const rules = liftRules(grey, letterSize);
  const ink =
    darkenPaleType(grey, letterSize) || turn || shapes.length > 0 || rules.length > 0 ? inkOf(grey) : level.ink;
  return { sheet: { grey, ink, walls: rules.filter((rule) => !rule.horizontal) }, shapes, rules };
}

/** Reads `picture`, changing it. Without `chosen` languages, English or Chinese is picked. */
export async function recognize(read: Read, picture: Grey, chosen: string | undefined): Promise<Recognized> {
  const wasEvenlyLit = whitenPaper(picture);
  const level = await straighten(picture);
  const reading = await readingOf(read, level.sheet, level.turn > STEEPEST_SKEW, chosen);
  const { sheet, shapes, rules } = await clean(level.sheet, reading.turn, wasEvenlyLit);
  const { grey } = sheet;

  let { languages } = reading;
  let found = await readSheet(read, sheet, languages);
  if (!chosen && languages === ENGLISH && (await hasChinese(read, sheet, found.kept.concat(found.rejected).flat()))) {
    languages = CHINESE;
    found = await readSheet(read, sheet, languages);
  }
  const isWritten = holdsText(found.kept.flat());
  return {
    width: grey.width,
    height: grey.height,
    words: isWritten ? styleWords(found.kept, grey) : [],
    rules,
    shapes,
    rejected: isWritten ? found.rejected : found.rejected.concat(found.kept),
    languages,
    scale: level.scale,
    turn: (level.turn + reading.turn) % 360,
  };
}
