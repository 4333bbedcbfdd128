/** The built-in baseline: the plain libraries, with none of our analysis. */
import { NodeHtmlMarkdown } from 'node-html-markdown';
import { parse, serializeOuter, type DefaultTreeAdapterTypes as Dom } from 'parse5';
import type { Input, ReadOptions } from '../../adapters/adapter.js';
import { decodeText } from '../../adapters/shared/text.js';

const CONTAINERS = new Set('#document html body div main article section header footer nav aside form'.split(' '));
const BLOCKS = new Set('p h1 h2 h3 h4 h5 h6 ul ol dl table pre blockquote figure hr'.split(' '));

/** node-html-markdown takes quadratic time, so it gets one block at a time. */
function htmlToMarkdown(html: string): string {
  const translator = new NodeHtmlMarkdown();
  const blocks: string[] = [];
  let loose = '';
  const flush = () => {
    blocks.push(translator.translate(loose));
    loose = '';
  };
  const visit = (node: Dom.Node) => {
    if (node.nodeName === 'head' || node.nodeName === '#documentType') return;
    const isContainer = CONTAINERS.has(node.nodeName);
    const isBlock = isContainer || BLOCKS.has(node.nodeName);
    if (isBlock) flush();
    if (isContainer) (node as Dom.ParentNode).childNodes.forEach(visit);
    else loose += serializeOuter(node);
    if (isBlock) flush();
  };
  visit(parse(html));
  return blocks.filter((block) => block.trim()).join('\n\n');
}

type Baseline = (input: Input, options: ReadOptions, parts: number[]) => Promise<string>;

const BASELINES: Record<string, Baseline | undefined> = {
  async pdf({ bytes }, { password }, parts) {
    const { openPdf } = await import('../../adapters/pdf/pdfjs.js');
    const { parser } = await openPdf(bytes, password);
    try {
      const { pages } = await parser.getText({ partial: parts.map((part) => part + 1) });
      return pages.map(({ text }) => text).join('\n\n');
    } finally {
      await parser.destroy();
    }
  },

  async docx({ bytes }) {
    const { default: mammoth } = await import('mammoth');
    const convertImage = mammoth.images.imgElement(() => Promise.resolve({ src: '' }));
    return htmlToMarkdown(
      (await mammoth.convertToHtml({ buffer: bytes }, { convertImage, externalFileAccess: false })).value,
    );
  },

  html: async (input, { encoding }) => htmlToMarkdown(await decodeText(input, { encoding, markup: true })),

  async epub({ bytes }, _options, parts) {
    const [{ readBook }, { openZip }] = await Promise.all([
      import('../../adapters/epub/book.js'),
      import('../../adapters/shared/zip.js'),
    ]);
    const { zip, spine } = await readBook(await openZip(bytes));
    const chapters = parts.flatMap((part) => zip.read(spine[part]?.member ?? '') ?? []);
    const pages = await Promise.all(chapters.map((chapter) => decodeText({ bytes: chapter }, { markup: true })));
    return pages.map(htmlToMarkdown).join('\n\n');
  },
};

/** Undefined for a format that the plain libraries do not read. */
export const builtinBaseline = (format: string, input: Input, options: ReadOptions, parts: number[]) =>
  BASELINES[format]?.(input, options, parts);
