import type { OutlineEntry } from '../adapter.js';
import { anyWord, find, semanticsOf, wordsOf } from '../html/dom.js';
import { resolveMember } from '../shared/package.js';
import { child, elements, type XmlElement } from '../shared/xml.js';
import { NCX, type Book } from './book.js';
import { readXhtml } from './xhtml.js';

interface Entry {
  title: string;
  href?: string;
  children: Entry[];
}

const CONTENTS = anyWord('(?:doc-)?toc');

const ncxEntries = (parent: XmlElement | undefined): Entry[] =>
  elements(parent, 'navPoint').map((point) => ({
    title: wordsOf(child(point, 'navLabel')),
    href: child(point, 'content')?.attributes.src,
    children: ncxEntries(point),
  }));

const navEntries = (list: XmlElement | undefined): Entry[] =>
  elements(list, 'li').map((item) => ({
    title: wordsOf(child(item, 'a') ?? child(item, 'span')),
    href: child(item, 'a')?.attributes.href,
    children: navEntries(child(item, 'ol')),
  }));

function entriesOf(root: XmlElement, type: string): Entry[] {
  if (type === NCX) return ncxEntries(find(root, ({ local }) => local === 'navMap'));
  const nav = find(root, (element) => element.local === 'nav' && CONTENTS.test(semanticsOf(element) ?? '')) ?? root;
  return navEntries(find(nav, ({ local }) => local === 'ol'));
}

const targetOf = ({ href, children: [first] }: Entry): string | undefined => href ?? (first && targetOf(first));

/** The book's table of contents. It is empty if the book has none or lacks its file. */
export async function readContents({ zip, spine, contents }: Book): Promise<OutlineEntry[]> {
  if (!contents || !zip.has(contents.member)) return [];
  const parts = new Map(spine.map(({ member }, part) => [member, part]));
  const flatten = (entries: Entry[], level: number): OutlineEntry[] =>
    entries.flatMap((entry) => {
      const target = targetOf(entry) ?? '';
      const part = parts.get(target.startsWith('#') ? contents.member : resolveMember(contents.member, target));
      const own = part === undefined || !entry.title ? [] : [{ title: entry.title, level, part }];
      return [...own, ...flatten(entry.children, level + 1)];
    });
  return flatten(entriesOf(await readXhtml(zip, contents.member), contents.type), 1);
}
