/** Guesses headings from their type, wording and place. */

import { tenths } from '../geometry.js';
import { MATH_FONT } from '../inlines.js';
import { splitLine } from '../lines.js';
import { type Body, isOtherTypeface, isSmaller, type Look, sameSize } from '../look.js';
import { isPassage, lastLine, type Passage, type Piece } from '../paragraphs.js';
import { divisionLabel, isCapitals, isSourceNote, sectionNumber, startsLower } from '../patterns.js';
import { hasUnspacedText } from '../wrapping.js';

/** A short passage between its neighbours in reading order. */
export interface Candidate {
  passage: Passage;
  text: string;
  before: Piece | undefined;
  after: Piece | undefined;
  body: Body;
}

export interface Verdict {
  /** The level that a tag or bookmark gives. */
  level?: number;
  reason: string;
  /** Only a guess has one. */
  confidence?: number;
}

type Trait = 'bold' | 'capitals' | 'coloured' | 'another typeface' | 'italic' | 'numbered' | 'larger';

/** Sizes against the body. */
export const LARGE = 1.14;
export const VERY_LARGE = 1.45;
const SMALLEST = 0.84;
/** Points. Where smaller type than this is commonest, it is notes and labels, and no measure for headings. */
const SMALL_PRINT = 7.5;

export const MAX_LINES = 3;
const MAX_MODEST_CHARS = 120;
const MAX_PLAIN_WORDS = 7;
/** With a stop at its end, a text of more words than this is a sentence. */
const SENTENCE_WORDS = 8;
const NUMBERED_SENTENCE_WORDS = 12;

/** Ems. A wider gap within a line makes it a row of fields. */
const FIELD_GAP = 4;
const SET_APART = 0.3;
const BLANK_LINE = 0.8;
const PLAIN_REACH = 2.5;
const REACH = 8;

const FULL_STOP = /[^.][.。．,，;]["”’)]?$/;
const FIELD = /: .*\d$/;
const LETTERED = /^(?:[A-H]|[IVX]{1,4})\. /;
const ADMONITION = /^(?:note|tip|hint|warning|caution|important|hinweis|achtung|注意|警告|提示|小心|重要)[:：]?$/i;
const NOT_IN_TITLES = /[=@<\ufffd]|https?:|www\.|^\([^()]*\)$/;

/** In ems; endless at the top of a column. */
const gapAbove = (passage: Passage, before: Piece | undefined) =>
  before && before.top < passage.top ? (passage.top - before.bottom) / passage.lines[0].size : Infinity;

function hasTitleWording({ passage: { marker, lines }, text }: Candidate): boolean {
  const letters = text.replace(/\P{L}/gu, '').length;
  if (letters < 2 || letters < 0.4 * text.replace(/[\s.]/g, '').length) return false;
  if (marker?.kind === 'bullet' || marker?.kind === 'dash' || MATH_FONT.test(lines[0].look.font.name)) return false;
  if (NOT_IN_TITLES.test(text) || isSourceNote(text) || (startsLower(text) && FULL_STOP.test(text))) return false;
  return sectionNumber(text) !== undefined || splitLine(lines[0], FIELD_GAP).length === 1;
}

const isSentence = (text: string) =>
  (FULL_STOP.test(text) || text.endsWith(':')) &&
  text.split(' ').length > (sectionNumber(text) ? NUMBERED_SENTENCE_WORDS : SENTENCE_WORDS);

/** How a candidate differs from the body. */
function traitsOf({ passage, text, body }: Candidate): Trait[] {
  const all = (holds: (look: Look) => boolean) => passage.lines.every((line) => holds(line.look));
  const { size, words } = lastLine(passage);
  const traits: Trait[] = [];
  if (!body.font.bold && all((look) => look.bold)) traits.push('bold');
  if (!body.font.italic && all((look) => look.italic)) traits.push('italic');
  if (text.length > 5 && isCapitals(text)) traits.push('capitals');
  if (all((look) => look.uniform && look.color !== body.color) && !words.some(({ url }) => url)) {
    traits.push('coloured');
  }
  if (all((look) => isOtherTypeface(look, body))) traits.push('another typeface');
  if (sectionNumber(text)?.includes('.') || divisionLabel(text) || LETTERED.test(text)) traits.push('numbered');
  // Latin letters among ideographs are a little larger than they are.
  const mayBeMixed = size < LARGE * body.size && hasUnspacedText(text) && !traits.includes('another typeface');
  if (size > body.size && !sameSize(size, body.size, body) && !mayBeMixed) traits.push('larger');
  return traits;
}

/** It stands apart, and heads something that does not look like itself. */
function headsText({ passage, text, before, after, body }: Candidate): boolean {
  if (isPassage(before) && !before.lines[0].look.bold && gapAbove(passage, before) < SET_APART) return false;
  if (!isPassage(after)) return after !== undefined;
  const [line, next] = [lastLine(passage), after.lines[0]];
  if (sectionNumber(text) && sectionNumber(next.text)?.includes('.')) return true;
  const looksSame = next.look.uniform && next.look.font === line.look.font && next.look.color === line.look.color;
  const isAlike = looksSame && sameSize(next.size, line.size, body) && isCapitals(next.text) === isCapitals(line.text);
  return !isAlike && gapAbove(after, passage) < REACH;
}

/** Type of about the body's size needs more to show for it: two traits or a strong one, and text to head. */
function isModestHeading(candidate: Candidate, traits: readonly Trait[]): boolean {
  const { passage, text, after, body } = candidate;
  const { size } = lastLine(passage);
  const headed = isPassage(after) && (after.lines.length > 1 || after.kind === 'contents') ? after.lines[0] : undefined;
  // In a sidebar both it and its text are smaller than the body.
  const measure = Math.max(Math.min(body.size, headed?.size ?? Infinity), SMALL_PRINT);
  if (size < SMALLEST * measure || passage.breaks.size > 1) return false;
  if (lastLine(passage).look.monospace && !body.font.monospace) return false;
  if (ADMONITION.test(text) || FIELD.test(text) || isSentence(text)) return false;
  if (FULL_STOP.test(text) && !sectionNumber(text)) return false;
  const isStrong = (trait: Trait) =>
    trait === 'bold' || trait === 'capitals' || (trait === 'coloured' && !!headed && passage.lines.length === 1);
  return (traits.length > 1 || (!isSmaller(size, body) && traits.some(isStrong))) && headsText(candidate);
}

export function byTypography(candidate: Candidate): Verdict | undefined {
  const { passage, text, body } = candidate;
  const { size } = lastLine(passage);
  const scale = size / Math.max(body.size, SMALL_PRINT);
  const isLarge = scale >= LARGE && !sameSize(size, body.size, body);
  if (passage.lines.length > MAX_LINES + (scale > VERY_LARGE ? 1 : 0)) return undefined;
  if (!isLarge && (text.length > MAX_MODEST_CHARS || startsLower(text))) return undefined;
  const traits = traitsOf(candidate);
  if (traits.length === 0 || !hasTitleWording(candidate)) return undefined;

  const described = [`${tenths(size)} pt`, ...traits.filter((trait) => trait !== 'larger')].join(', ');
  const reason = `${described} against a ${tenths(body.size)} pt body`;
  if (scale >= VERY_LARGE) return { reason, confidence: 90 };
  if (isLarge) {
    const isLeadIn = isSentence(text) || (startsLower(text) && !traits.includes('bold'));
    return isLeadIn ? undefined : { reason, confidence: traits.length > 1 ? 90 : 75 };
  }
  if (!isModestHeading(candidate, traits)) return undefined;
  return { reason: `${reason}; short and set apart`, confidence: traits.length > 1 ? 75 : 60 };
}

const isTitleCase = (words: readonly string[]) =>
  /^\p{Lu}.*\p{L}$/u.test(words.join(' ')) && words.every((word) => word.length < 4 || /^\P{L}*\p{Lu}/u.test(word));

/** For plain documents: a short line in title case or with a number, alone above a paragraph. */
export function byPosition(candidate: Candidate): Verdict | undefined {
  const { passage, text, before, after, body } = candidate;
  if (passage.lines.length > 1 || passage.full || isSmaller(passage.lines[0].size, body)) return undefined;
  const words = text.split(' ');
  const isTitle =
    words.length <= MAX_PLAIN_WORDS && !FULL_STOP.test(text) && (isTitleCase(words) || sectionNumber(text));
  if (!isTitle || !hasTitleWording(candidate) || !isPassage(after)) return undefined;
  const isParagraph = !after.marker && after.lines.length > after.breaks.size + 1 && !startsLower(after.lines[0].text);
  const [above, below] = [gapAbove(passage, before), gapAbove(after, passage)];
  if (!isParagraph || below > PLAIN_REACH || above < Math.max(below - SET_APART, BLANK_LINE)) return undefined;
  const reason = `${words.length} words alone on a line above a paragraph, where no heading has type of its own`;
  return { reason, confidence: 50 };
}
