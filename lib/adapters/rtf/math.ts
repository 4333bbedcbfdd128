/** RTF spells each Office Math element as a group whose word is the element's name after an `m`. */
import { ommlToTex } from '../ooxml/math.js';
import type { XmlElement, XmlNode } from '../shared/xml.js';
import { plainText } from './characters.js';
import { groups, valueOf, type Group } from './groups.js';

const STYLES = ['p', 'b', 'i', 'bi'];
const SCRIPTS = ['roman', 'script', 'fraktur', 'double-struck', 'sans-serif', 'monospace'];

const element = (local: string, children: XmlNode[], value?: string): XmlElement => ({
  name: `m:${local}`,
  local,
  attributes: { 'm:val': value },
  children,
});

/** The equations in a `\mmath` group. */
export const equationsOf = (math: Group, codePage: number): string[] =>
  elementsIn(math, codePage)
    .filter(({ local }) => local.startsWith('oMath'))
    .map(ommlToTex);

/** Groups that only set a font are looked through. */
function elementsIn(parent: Group, codePage: number, areProperties = false): XmlElement[] {
  return groups(parent).flatMap((group) => {
    const local = group.items
      .map(wordOf)
      .find((word) => word?.startsWith('m'))
      ?.slice(1);
    if (!local) return elementsIn(group, codePage, areProperties);
    if (local === 'r') return run(group, codePage);
    if (areProperties) return element(local, [], plainText(group, codePage).trim());
    return element(local, elementsIn(group, codePage, local.endsWith('Pr')));
  });
}

const wordOf = (item: Group['items'][number]) => (typeof item === 'string' || item.items ? undefined : item.word);

function run(group: Group, codePage: number): XmlElement {
  const [style, script] = [STYLES[valueOf(group, 'msty') ?? -1], SCRIPTS[valueOf(group, 'mscr') ?? -1]];
  const properties = [element('sty', [], style), element('scr', [], script)];
  if (valueOf(group, 'mnor')) properties.push(element('nor', []));
  return element('r', [element('rPr', properties), element('t', [plainText(group, codePage)])]);
}
