/** The one place where Markdown (GFM) is written. It takes normalized blocks. */
import { text, type Block, type CodeBlock, type Inline, type List, type ListItem, type Provenance } from '../tree.js';
import { backticksAround, escapeLineStart, safeTex } from './escape.js';
import { footnoteMark, renderImage, renderInlines } from './inline.js';
import { renderTable } from './table.js';

const HARD_BREAK = '  \n';
const FOOTNOTE_INDENT = 4;
const LARGEST_LIST_NUMBER = 999_999_999;

export const renderDocument = (blocks: readonly Block[]): string =>
  blocks.length > 0 ? `${renderBlocks(blocks)}\n` : '';

/** Each of some sibling blocks as Markdown, to be set apart by blank lines. */
export function renderEach(blocks: readonly Block[]): string[] {
  let alternate = false;
  return blocks.map((block, i) => {
    // Two lists in a row would be read as one, unless their markers differ.
    const previous = i > 0 ? blocks[i - 1] : undefined;
    alternate = block.type === 'list' && previous?.type === 'list' && counts(previous) === counts(block) && !alternate;
    return block.type === 'list' ? renderList(block, alternate) : renderBlock(block);
  });
}

const renderBlocks = (blocks: readonly Block[]) => renderEach(blocks).filter(Boolean).join('\n\n');

const mapLines = (markdown: string, change: (line: string) => string, lineEnd = '\n') =>
  markdown.includes('\n') ? markdown.split('\n').map(change).join(lineEnd) : change(markdown);

export function renderBlock(block: Block): string {
  switch (block.type) {
    case 'heading': {
      const title = renderInlines(block.inlines).replaceAll('\n', ' ');
      return `${'#'.repeat(block.level)} ${title.replace(/(?<=^| )#+$/, '\\$&')}`;
    }
    case 'paragraph':
      return mapLines(renderInlines(block.inlines), escapeLineStart, HARD_BREAK);
    case 'list':
      return renderList(block, false);
    case 'quote':
      return mapLines(renderBlocks(block.blocks), (line) => (line ? `> ${line}` : '>'));
    case 'code_block':
      return renderCode(block);
    case 'table':
      return renderTable(block);
    case 'image':
      return renderImage(block);
    case 'math':
      return `$$${safeTex(block.tex)}$$`;
    case 'footnote':
      return hang(`${footnoteMark(block.label)}: `, renderBlocks(block.blocks), FOOTNOTE_INDENT);
    case 'horizontal_rule':
      return '***';
  }
}

function renderCode({ lang, content }: CodeBlock): string {
  const fence = backticksAround(content, 3);
  return `${fence}${/^[\w+#.-]+/.exec(lang ?? '')?.[0] ?? ''}\n${content}\n${fence}`;
}

/** Two rendered code blocks as the halves of one, or undefined if their fences differ. */
export function spliceCode(first: string, second: string): [string, string] | undefined {
  const [end, start] = [first.lastIndexOf('\n'), second.indexOf('\n')];
  if (first.slice(end + 1) !== second.slice(second.lastIndexOf('\n') + 1)) return undefined;
  return [first.slice(0, end), second.slice(start + 1)];
}

/** Whether Markdown's own numbers show what the list shows. */
const counts = ({ ordered, start, items }: List) =>
  ordered && start >= 0 && start + items.length <= LARGEST_LIST_NUMBER && !items.some((item) => item.label);

function renderList(list: List, alternate: boolean): string {
  const numbered = counts(list);
  const items = list.items.map((item, i) => {
    const marker = numbered ? `${list.start + i}${alternate ? ')' : '.'} ` : alternate ? '+ ' : '- ';
    const label = item.label ?? (list.ordered && !numbered ? `${list.start + i}.` : undefined);
    return hang(marker, renderItem(item, label), marker.length);
  });
  return items.join('\n');
}

function renderItem({ blocks, checked }: ListItem, label: string | undefined): string {
  const content = label ? labelled(blocks, label) : blocks;
  let body = checked === undefined ? '' : `[${checked ? 'x' : ' '}]${content[0]?.type === 'paragraph' ? ' ' : '\n\n'}`;
  renderEach(content).forEach((markdown, i) => {
    if (i > 0) body += interrupts(content[i]!, content[i - 1]!) ? '\n' : '\n\n';
    body += markdown;
  });
  return body;
}

function labelled(blocks: Block[], label: string): Block[] {
  const [first, ...rest] = blocks;
  if (first?.type !== 'paragraph') return [{ type: 'paragraph', inlines: [text(label)] }, ...blocks];
  const inlines: Inline[] = [text(`${label} `), ...first.inlines];
  return [{ ...first, inlines }, ...rest];
}

/** Whether `block` may follow `previous` with no blank line, which keeps a list tight. */
const interrupts = (block: Block, previous: Block) =>
  block.type === 'list' &&
  previous.type === 'paragraph' &&
  (!counts(block) || block.start === 1) &&
  block.items[0]!.blocks.length > 0;

function hang(marker: string, body: string, indent: number): string {
  if (!body) return marker.trimEnd();
  let hung = marker;
  let start = 0;
  for (let end; (end = body.indexOf('\n', start) + 1) > 0 && end < body.length; start = end) {
    hung += body.slice(start, end) + (body[end] === '\n' ? '' : ' '.repeat(indent));
  }
  return hung + body.slice(start);
}

export function renderPageMarker({ page_no, page_label }: Provenance): string {
  const label = page_label?.replace(/[\s<>]+|-{2,}/g, ' ').trim();
  return label && label !== String(page_no) ? `<!-- page ${page_no}, printed ${label} -->` : `<!-- page ${page_no} -->`;
}

/** JSON strings are YAML strings, once the characters that only YAML forbids or takes for line ends are escaped. */
const yamlString = (value: string) =>
  JSON.stringify(value).replace(
    /[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]/g,
    (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );

export function renderFrontMatter(fields: Record<string, string | number | undefined>): string {
  const lines = Object.entries(fields).flatMap(([key, value]) =>
    value === undefined
      ? []
      : `${/^[a-z]\w*$/i.test(key) ? key : yamlString(key)}: ${typeof value === 'string' ? yamlString(value) : value}\n`,
  );
  return `---\n${lines.join('')}---\n\n`;
}
