/** DrawingML text, as in slides, charts, diagrams and the text boxes of a sheet. */
import type { Block, Inline, Text } from '../../document/tree.js';
import { inlineText } from '../../document/walk.js';
import { appendLink, isBlank, joinLines } from '../shared/inlines.js';
import { formatNumber } from '../shared/numerals.js';
import { proseBlocks, type Prose } from '../shared/prose.js';
import { DEFAULT_POINTS, slideIndent } from '../shared/slide-text.js';
import { isMonospace } from '../shared/styles.js';
import { checkState, privateSymbolText, symbolText } from '../shared/symbols.js';
import { attribute, child, elements, findChild, textOf, type XmlElement } from '../shared/xml.js';
import { contentOf, integer, isOn } from './markup.js';
import { ommlToTex } from './math.js';
import type { Part } from './package.js';

/** The `lstStyle`s that a text body inherits from, nearest first. */
export type ListStyles = readonly (XmlElement | undefined)[];

interface Count {
  scheme: string;
  value: number;
}

const DEEPEST_LEVEL = 8;
const BULLETS = new Set(['buNone', 'buChar', 'buAutoNum', 'buBlip']);

/** By the start of an `ST_TextAutonumberScheme` name. */
const NUMBER_FORMATS = Object.entries({
  alphaLc: 'lowerLetter',
  alphaUc: 'upperLetter',
  romanLc: 'lowerRoman',
  romanUc: 'upperRoman',
  circleNum: 'decimalEnclosedCircle',
  ea1Ch: 'chineseCounting',
  ea1Jpn: 'japaneseCounting',
  hebrew2: 'hebrew2',
  arabic1: 'arabicAlpha',
  arabic2: 'arabicAbjad',
  thaiNum: 'thaiNumbers',
  hindiNum: 'hindiNumbers',
});

/** The paragraphs and lists of a text body (`txBody`). `part` holds its links. */
export function textBlocks(body: XmlElement | undefined, part: Part, inherited: ListStyles = []): Block[] {
  const styles = [child(body, 'lstStyle'), ...inherited];
  const counts: (Count | undefined)[] = [];
  const paragraphs = elements(body, 'p').map((paragraph): Prose | Block => {
    const inlines = paragraphInlines(paragraph, part);
    if (isBlank(inlines)) return { type: 'prose', inlines };
    const level = levelOf(paragraph);
    const list = listOf(propertyChain(paragraph, styles), level, counts);
    const [only] = inlines;
    if (!list && only?.type === 'math' && inlines.length === 1) return only;
    return { type: 'prose', inlines, list, indent: slideIndent(level, !!list) };
  });
  return [...proseBlocks(paragraphs)];
}

/** A text body as one stretch, with a break between its paragraphs. */
export const textInlines = (body: XmlElement | undefined, part: Part): Inline[] =>
  joinLines(
    elements(body, 'p')
      .map((paragraph) => paragraphInlines(paragraph, part))
      .filter((inlines) => !isBlank(inlines)),
  );

export const plainText = (body: XmlElement | undefined, part: Part) =>
  inlineText(textInlines(body, part)).replace(/\s+/g, ' ').trim();

/** The size in points of a text body's first run. */
export function fontSize(body: XmlElement | undefined, inherited: ListStyles): number | undefined {
  const paragraph = findChild(body, (candidate) => candidate.local === 'p' && child(candidate, 'r'));
  if (!paragraph) return undefined;
  const defaults = propertyChain(paragraph, [child(body, 'lstStyle'), ...inherited]).map((level) =>
    child(level, 'defRPr'),
  );
  const size = [child(paragraph, 'r', 'rPr'), ...defaults].find((run) => run?.attributes.sz)?.attributes.sz;
  return Number(size) / 100 || DEFAULT_POINTS;
}

/** Where a click on a run or shape leads, if it leaves the file. */
export const clickUrl = (properties: XmlElement | undefined, part: Part) => {
  const id = attribute(child(properties, 'hlinkClick'), 'r:id');
  return id ? part.url(id) : undefined;
};

const levelOf = (paragraph: XmlElement) =>
  Math.max(0, Math.min(integer(child(paragraph, 'pPr')?.attributes.lvl) ?? 0, DEEPEST_LEVEL));

/** A paragraph's own properties, then those of its level in each list style. */
function propertyChain(paragraph: XmlElement, styles: ListStyles): (XmlElement | undefined)[] {
  const level = `lvl${levelOf(paragraph) + 1}pPr`;
  return [child(paragraph, 'pPr'), ...styles.map((style) => child(style, level))];
}

function nearest(chain: ListStyles, matches: (element: XmlElement) => boolean): XmlElement | undefined {
  for (const properties of chain) {
    const found = findChild(properties, matches);
    if (found) return found;
  }
  return undefined;
}

/** Numbers run on over deeper paragraphs, and start again after any other that is not numbered alike. */
function listOf(chain: ListStyles, level: number, counts: (Count | undefined)[]): Prose['list'] {
  const bullet = nearest(chain, ({ local }) => BULLETS.has(local));
  const previous = counts[level];
  counts.fill(undefined, level);
  if (!bullet || bullet.local === 'buNone') return undefined;
  if (bullet.local !== 'buAutoNum') {
    const font = nearest(chain, ({ local }) => local === 'buFont')?.attributes.typeface;
    const checked = checkState(symbolText(bullet.attributes.char ?? '', font));
    // Many themes use an empty box as their ordinary bullet.
    return { id: 0, level, checked: checked || undefined };
  }
  const { type = 'arabicPeriod', startAt = '1' } = bullet.attributes;
  const scheme = `${type} ${startAt}`;
  const value = previous?.scheme === scheme ? previous.value + 1 : (integer(startAt) ?? 1);
  counts[level] = { scheme, value };
  return { id: 0, level, marker: autoNumber(type, value) };
}

function autoNumber(type: string, value: number): string {
  const number = formatNumber(value, NUMBER_FORMATS.find(([prefix]) => type.startsWith(prefix))?.[1] ?? 'decimal');
  if (type.endsWith('ParenBoth')) return `(${number})`;
  if (type.endsWith('ParenR')) return `${number})`;
  return type.endsWith('Period') ? `${number}.` : number;
}

function paragraphInlines(paragraph: XmlElement, part: Part): Inline[] {
  const inlines: Inline[] = [];
  for (const element of contentOf(paragraph)) {
    if (element.local === 'br') inlines.push({ type: 'break' });
    else if (element.local === 'm') inlines.push({ type: 'math', tex: ommlToTex(elements(element)[0] ?? element) });
    else if (element.local === 'r' || element.local === 'fld') {
      const properties = child(element, 'rPr');
      const run = runText(textOf(child(element, 't')), properties);
      const url = clickUrl(properties, part);
      if (url) appendLink(inlines, url, [run]);
      else inlines.push(run);
    }
  }
  return inlines;
}

function runText(content: string, properties: XmlElement | undefined): Text {
  const font = child(properties, 'latin')?.attributes.typeface;
  const symbolFont = child(properties, 'sym')?.attributes.typeface;
  const run: Text = { type: 'text', text: symbolText(privateSymbolText(content, symbolFont), font) };
  if (!properties) return run;
  const { b, i, strike, baseline } = properties.attributes;
  const raised = integer(baseline) ?? 0;
  if (isOn(b)) run.bold = true;
  if (isOn(i)) run.italic = true;
  if (strike && strike !== 'noStrike') run.strike = true;
  if (raised !== 0) run[raised > 0 ? 'sup' : 'sub'] = true;
  if (isMonospace(font)) run.code = true;
  return run;
}
