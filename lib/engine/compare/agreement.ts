/** Scores how far two Markdown texts agree. Agreement is not correctness. */
import MarkdownIt from 'markdown-it';
import { clip } from '../../document/excerpt.js';
import { fold } from '../../document/fold.js';
import { orderedSimilarity, overlap } from './similarity.js';

export interface Metric {
  metric: string;
  score: number;
  status: 'strong' | 'close' | 'drift' | 'weak';
  reason: string;
}

export interface Agreement {
  metrics: Metric[];
  /** The plainest differences. */
  highlights: string[];
}

/** What is compared of a text. Each list holds one key for each thing of its kind. */
type Features = Record<'words' | 'blocks' | 'headings' | 'cells' | 'tableShapes' | 'items' | 'paragraphs', string[]>;

const METRICS: [name: string, weight: number, feature: keyof Features, compare: typeof overlap, what: string][] = [
  ['sequence_similarity', 3, 'words', orderedSimilarity, 'words, in order'],
  ['token_f1', 3, 'words', overlap, 'words, in any order'],
  ['structure_similarity', 1, 'blocks', orderedSimilarity, 'blocks, by kind and order'],
  ['heading_structure_score', 1, 'headings', overlap, 'headings, by level and text'],
  ['table_similarity', 1, 'cells', overlap, 'filled table cells'],
  ['table_shape_score', 0.5, 'tableShapes', overlap, 'table rows, by width'],
  ['list_nesting_score', 0.5, 'items', overlap, 'list items, by depth and text'],
  ['paragraph_segmentation_score', 0.5, 'paragraphs', overlap, 'paragraphs, by first and last words'],
];

const WORD =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])[\p{L}\p{N}\p{M}])+/gu;
const NOT_WORDS = /\]\([^()\s]*\)|<\/?[a-z]+>|<!--[^>]*-->/g;
const EDGE_WORDS = 3;
const EXAMPLES = 5;
const EXAMPLE_CHARS = 40;

const parser = new MarkdownIt().disable(['inline', 'text_join']);

function featuresOf(markdown: string): Features {
  const features: Features = {
    words: [],
    blocks: [],
    headings: [],
    cells: [],
    tableShapes: [],
    items: [],
    paragraphs: [],
  };
  const tokens = parser.parse(markdown, {});
  let width = 0;
  tokens.forEach(({ type, tag, level, nesting, content }, i) => {
    const words = fold(content.replace(NOT_WORDS, ' ')).match(WORD) ?? [];
    for (const word of words) features.words.push(word);
    if (level === 0 && nesting >= 0) features.blocks.push(type);
    if (type === 'tr_open') width = 0;
    if (tag === 'td' || tag === 'th') width += Math.max(0, nesting);
    if (type === 'tr_close') features.tableShapes.push(String(width));
    if (type !== 'inline' || words.length === 0) return;
    const parent = tokens[i - 1]!;
    if (parent.type === 'heading_open') features.headings.push(`${parent.markup} ${words.join(' ')}`);
    else if (parent.type !== 'paragraph_open') features.cells.push(words.join(' '));
    else if (tokens[i - 2]?.type === 'list_item_open') {
      features.items.push(`${level} ${words.slice(0, EDGE_WORDS).join(' ')}`);
    } else features.paragraphs.push([...words.slice(0, EDGE_WORDS), ...words.slice(-EDGE_WORDS)].join(' '));
  });
  return features;
}

function metric(name: string, exact: number, reason: string): Metric {
  const score = Math.round(exact * 1000) / 1000;
  return {
    metric: name,
    score,
    status: score >= 0.95 ? 'strong' : score >= 0.8 ? 'close' : score >= 0.6 ? 'drift' : 'weak',
    reason,
  };
}

function onlyIn(label: string, own: string[], other: string[]): string[] {
  const known = new Set(other);
  const only = [...new Set(own)].filter((item) => !known.has(item));
  const examples = only.slice(0, EXAMPLES).map((item) => JSON.stringify(clip(item, EXAMPLE_CHARS)));
  return only.length > 0 ? [`${label}: ${only.length}, such as ${examples.join(', ')}`] : [];
}

export function scoreAgreement(ourMarkdown: string, theirMarkdown: string): Agreement {
  const [ours, theirs] = [featuresOf(ourMarkdown), featuresOf(theirMarkdown)];
  let [sum, weights] = [0, 0];
  const metrics = METRICS.map(([name, weight, feature, compare, what]) => {
    const [a, b] = [ours[feature], theirs[feature]];
    const score = compare(a, b);
    if (a.length + b.length > 0) [sum, weights] = [sum + weight * score, weights + weight];
    return metric(name, score, `${what}: ours has ${a.length}, the baseline ${b.length}`);
  });
  return {
    metrics: [
      metric(
        'overall_score',
        weights ? sum / weights : 1,
        'the weighted mean of the metrics that either text gives ground for',
      ),
      ...metrics,
    ],
    highlights: [
      ...onlyIn('Words only in the baseline', theirs.words, ours.words),
      ...onlyIn('Words only in ours', ours.words, theirs.words),
      ...onlyIn('Headings only in the baseline', theirs.headings, ours.headings),
      ...onlyIn('Headings only in ours', ours.headings, theirs.headings),
    ],
  };
}
