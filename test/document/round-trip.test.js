// Any tree, rendered and read back by another GFM parser, has the same text, styles and structure.
import MarkdownIt from 'markdown-it';
import { parseFragment } from 'parse5';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { flatRows } from '#lib/document/flat.js';
import { renderDocument } from '#lib/document/markdown/render.js';
import { Normalizer } from '#lib/document/normalize/normalize.js';
import { seeded } from '../support/random.js';

const ROUNDS = Number(process.env.FUZZ_ROUNDS ?? 1500);
const MARKS = { bold: ['strong', 'b'], italic: ['em', 'i'], strike: ['s'], code: ['code'], sup: ['sup'], sub: ['sub'] };
// oxfmt-ignore
const BITS = ['a', 'word', ' ', ' ', '中', 'é', '1', '1.', '2)', '*', '**', '_', '__', '~', '~~', '`', '```', '#', '# ', '>', '-', '- ', '+ ', '---', '===',
  '[', ']', '(', ')', '](', '![', '[x]: y', '[^1]', '[ ] ', '<', '<b>', '</td>', '<!--', '-->', '<a@b.c>', '&', '&amp;', '&#35;', '\\', '|', ':', '!', '$', '"', '.', '😀', '\t'];

function generator(random) {
  const words = () => random.list(1, 5, () => random.pick(BITS)).join('');
  const run = () => ({
    type: 'text',
    text: words(),
    ...Object.fromEntries(Object.keys(MARKS).map((mark) => [mark, random.chance(0.12)])),
  });
  const inline = (breaks) => {
    const roll = random.next();
    if (roll < 0.1) {
      return { type: 'link', url: `https://e.example/${random.int(0, 99)}`, inlines: random.list(1, 2, run) };
    }
    return breaks && roll < 0.2 ? { type: 'break' } : run();
  };
  const paragraph = () => ({ type: 'paragraph', inlines: random.list(1, 4, () => inline(true)) });
  const cell = () => (random.chance(0.5) ? words() : { blocks: random.list(0, 2, paragraph) });
  const blocks = (depth) => random.list(1, 3, () => block(depth));
  function block(depth) {
    switch (random.int(0, depth > 0 ? 9 : 7)) {
      case 0:
        return { type: 'heading', level: random.int(1, 6), inlines: random.list(1, 3, () => inline(false)) };
      case 1:
        return { type: 'code_block', content: random.list(1, 3, () => `x${words()}`).join('\n') };
      case 2:
        return { type: 'table', header_rows: 1, rows: random.list(2, 3, () => random.list(2, 3, cell)) };
      case 3:
        return { type: 'horizontal_rule' };
      case 8:
        return { type: 'quote', blocks: blocks(depth - 1) };
      case 9:
        return {
          type: 'list',
          ordered: random.chance(0.5),
          start: random.pick([1, 1, 7, 99]),
          items: random.list(1, 3, () => ({ blocks: blocks(depth - 1) })),
        };
      default:
        return paragraph();
    }
  }
  return () => blocks(2);
}

/** Each visible character with its styles, and white space folded. */
const styled = (text, marks) =>
  text.replace(/\S/gu, (char) => (marks.length > 0 ? `${char}{${marks.toSorted().join()}}` : char));
const tidy = (text) =>
  text
    .replace(/[^\S\n]+/g, ' ')
    .replace(/ ?\n ?/g, '\n')
    .trim();

const fromInlines = (inlines, outer = []) =>
  inlines
    .map((inline) => {
      if (inline.type === 'link') return fromInlines(inline.inlines, [inline.url]);
      return inline.type === 'break'
        ? '\n'
        : styled(inline.text, [...outer, ...Object.keys(MARKS).filter((mark) => inline[mark])]);
    })
    .join('');

function fromTree(block) {
  const cell = (content) =>
    tidy(typeof content === 'string' ? content : content.blocks.map(({ inlines }) => fromInlines(inlines)).join('\n'));
  if (block.type === 'heading') return [`h${block.level}`, tidy(fromInlines(block.inlines))];
  if (block.type === 'paragraph') return ['p', tidy(fromInlines(block.inlines))];
  if (block.type === 'code_block') return ['pre', `${block.content}\n`];
  if (block.type === 'quote') return ['blockquote', block.blocks.map(fromTree)];
  if (block.type === 'table') return ['table', flatRows(block).map((row) => row.map(cell))];
  if (block.type === 'list') {
    return [block.ordered ? `ol${block.start}` : 'ul', block.items.map((item) => item.blocks.map(fromTree))];
  }
  return ['hr'];
}

const elementsIn = (node) => node.childNodes.filter((child) => child.tagName);
const attribute = (node, name) => node.attrs.find((attr) => attr.name === name)?.value;

function inlineHtml(node, marks = []) {
  if (node.nodeName === '#text') return styled(node.value.replaceAll('\n', ''), marks);
  if (node.nodeName === 'br') return '\n';
  const mark = Object.keys(MARKS).find((name) => MARKS[name].includes(node.nodeName));
  const own =
    node.nodeName === 'a'
      ? [attribute(node, 'href')]
      : mark
        ? [mark]
        : /^(?:p|h\d|t[dh])$/.test(node.nodeName)
          ? []
          : [node.nodeName];
  return (node.childNodes ?? [{ nodeName: '#text', value: '?' }])
    .map((child) => inlineHtml(child, [...marks, ...own]))
    .join('');
}

function fromHtml(node) {
  const { tagName: tag } = node;
  const children = elementsIn(node);
  if (tag === 'pre') return [tag, children[0].childNodes[0]?.value];
  if (tag === 'blockquote') return [tag, children.map(fromHtml)];
  if (tag === 'table') {
    return [tag, children.flatMap(elementsIn).map((row) => elementsIn(row).map((cell) => tidy(inlineHtml(cell))))];
  }
  if (tag === 'ul' || tag === 'ol') {
    return [
      tag === 'ol' ? `ol${attribute(node, 'start') ?? 1}` : tag,
      children.map((item) => elementsIn(item).map(fromHtml)),
    ];
  }
  return tag === 'hr' ? [tag] : [tag, tidy(inlineHtml(node))];
}

const parser = new MarkdownIt({ html: true });

function readBack(markdown) {
  const tokens = parser.parse(markdown, {});
  for (const token of tokens) token.hidden = false;
  return elementsIn(parseFragment(parser.renderer.render(tokens, parser.options, {}))).map(fromHtml);
}

test('a tree survives its Markdown', () => {
  for (let seed = 0; seed < ROUNDS; seed++) {
    const blocks = new Normalizer(false).run(generator(seeded(seed))()).map(({ block }) => block);
    const markdown = renderDocument(blocks);
    assert.equal(readBack(markdown), blocks.map(fromTree), `seed ${seed}:\n${markdown}`);
  }
});

test.run();
