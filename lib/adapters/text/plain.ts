/** Plain text to blocks. Lines are never joined, and text whose spacing carries meaning stays preformatted. */
import { safeCut } from '../../document/excerpt.js';
import { heading, paragraph, type Block, type Heading, type List } from '../../document/tree.js';
import { linesOf, listingRuns, listPieces } from '../shared/listing.js';
import { inRuns } from '../shared/runs.js';

/** Characters after which a paragraph ends at the next line end, and at which an endless line is cut. */
const PARAGRAPH_CHARS = 4000;
const LINE_CHARS = 20_000;
const HEADING_CHARS = 80;
const LIST_DEPTH = 8;
const TAB_COLUMNS = 4;
/** A first line that is indented by no more than this opens a paragraph. */
const FIRST_LINE_INDENT = 8;
/** A longer line is a whole paragraph. */
const UNWRAPPED_CHARS = 200;
const CONFIDENCE = { chapter: 75, underlined: 85 };

const UNDERLINE = /^(={3,}|-{3,})\s*$/;
const CHAPTER =
  /^(?:(?:CHAPTER|Chapter|PART|Part|BOOK|Book) (?:\d+|[IVXLC]+)(?:$|[.:] ?.*[^.]$|\.$)|第[\d一二三四五六七八九十百千零〇]+[章回](?:\s|$))/;
const MARKER = /^(?:([-*•])|(\d{1,3})[.)])[ \t]+(?=\S)/;
/** A gap between columns, or the lines of a drawn box. */
const ALIGNED = /\S(?: {3,}|\t+)\S|[\u2500-\u257f]|[+|][-=]{3}/;
const TIMESTAMP = /^\[?(?:\d{4}[-/]\d\d[-/]\d\d[T ]|[A-Z][a-z]{2} [ \d]\d )?\d\d:\d\d:\d\d/;

const indentOf = (line: string) => /^[ \t]*/.exec(line)![0].replaceAll('\t', ' '.repeat(TAB_COLUMNS)).length;

/** The runs of a text that is not source code. */
export function* plainRuns(source: string): Generator<Block[]> {
  const stanzas = stanzasOf(source);
  let next = stanzas.next();
  let blocks = next.done ? undefined : interpret(next.value, 0);
  const advance = () => {
    next = stanzas.next();
    blocks = next.done ? undefined : interpret(next.value, 0);
  };
  function* prose() {
    for (; blocks; advance()) yield* blocks;
  }
  function* preformatted() {
    for (; !next.done && !blocks; advance()) {
      yield* next.value;
      yield '';
    }
  }
  while (!next.done) yield* blocks ? inRuns(prose()) : listingRuns(preformatted());
}

/** Groups of lines between blank lines. */
function* stanzasOf(source: string): Generator<string[]> {
  let stanza: string[] = [];
  for (const line of linesOf(source)) {
    const trimmed = line.trimEnd();
    if (trimmed) stanza.push(trimmed);
    else if (stanza.length > 0) {
      yield stanza;
      stanza = [];
    }
  }
  if (stanza.length > 0) yield stanza;
}

/** The blocks of a stanza, or undefined if only preformatted text can show it. */
function interpret(lines: string[], depth: number): Block[] | undefined {
  const title = depth === 0 ? titleOf(lines) : undefined;
  const body = title ? lines.slice(2) : lines;
  if (isPreformatted(body)) return undefined;
  const listAt = depth < LIST_DEPTH ? body.findIndex((line) => MARKER.test(line.trimStart())) : -1;
  const list = listAt < 0 ? undefined : listOf(body.slice(listAt), depth);
  const prose = list ? body.slice(0, listAt) : body;
  if (!isFlush(prose)) return undefined;
  return [...(title ? [title] : []), ...paragraphsOf(prose), ...(list ? listPieces(list) : [])];
}

function titleOf([first = '', second]: string[]): Heading | undefined {
  const title = first.trim();
  if (title.length > HEADING_CHARS || !/[\p{L}\p{N}]/u.test(title) || ALIGNED.test(title)) return undefined;
  if (second === undefined) {
    if (!CHAPTER.test(title)) return undefined;
    return heading(
      /^(?:part|book)/i.test(title) ? 1 : 2,
      title,
      `"${title}" numbers a division and stands alone`,
      CONFIDENCE.chapter,
    );
  }
  const rule = UNDERLINE.exec(second)?.[1];
  if (!rule || rule.length * 2 < title.length) return undefined;
  const reason = `a line of ${title.length} characters underlined with ${rule.length} "${rule[0]}"`;
  return heading(rule[0] === '=' ? 1 : 2, title, reason, CONFIDENCE.underlined);
}

function isPreformatted(lines: string[]): boolean {
  const count = (pattern: RegExp) => lines.filter((line) => pattern.test(line.trimStart().replace(MARKER, ''))).length;
  return lines.length > 1 && (count(ALIGNED) > 1 || count(TIMESTAMP) * 2 > lines.length);
}

/** Whether nothing is lost with the lines' indentation: they have none, but for a paragraph's first line. */
const isFlush = (lines: string[]) =>
  lines.every((line, i) => indentOf(line) <= (i === 0 || line.length > UNWRAPPED_CHARS ? FIRST_LINE_INDENT : 0));

/** A list, if every line is an item with the next marker or is indented under one. */
function listOf(lines: string[], depth: number): List | undefined {
  const margin = indentOf(lines[0]!);
  const [, bullet, number] = MARKER.exec(lines[0]!.trimStart())!;
  const start = Number(number ?? 1);
  const items: string[][] = [];
  let hang = 0;
  for (const line of lines) {
    const indent = indentOf(line);
    const marker = indent === margin && MARKER.exec(line.trimStart());
    if (marker && (bullet ? marker[1] === bullet : Number(marker[2]) === start + items.length)) {
      hang = margin + marker[0].length;
      items.push([line.trimStart().slice(marker[0].length)]);
    } else if (indent > margin) items.at(-1)!.push(' '.repeat(Math.max(0, indent - hang)) + line.trimStart());
    else return undefined;
  }
  const contents = items.map((item) => interpret(item, depth + 1));
  if (!contents.every((blocks) => blocks !== undefined)) return undefined;
  return { type: 'list', ordered: !bullet, start, items: contents.map((blocks) => ({ blocks })) };
}

function* paragraphsOf(lines: string[]): Generator<Block> {
  let held = '';
  for (const line of lines) {
    held += held ? `\n${line}` : line;
    while (held.length > LINE_CHARS) {
      const cut = cutPoint(held.slice(0, safeCut(held, LINE_CHARS)));
      yield paragraph(held.slice(0, cut));
      held = held.slice(cut);
    }
    if (held.length < PARAGRAPH_CHARS) continue;
    yield paragraph(held);
    held = '';
  }
  if (held) yield paragraph(held);
}

/** After the last sentence, or else word, or else at the end. */
function cutPoint(start: string): number {
  const sentence = Math.max(start.lastIndexOf('. '), start.lastIndexOf('。'));
  return sentence + 1 || start.lastIndexOf(' ') + 1 || start.length;
}
