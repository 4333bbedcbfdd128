/** Conventions of all Office Open XML parts. */
import { child, elements, type XmlElement } from '../shared/xml.js';

/** Extensions whose content is read here, under the prefixes that Office gives them. */
const UNDERSTOOD = /^(?:wp[scg]|wp14|w14|w15|a14|p14|cx\d*)$/;

/** Elements that hold only how things look, which are most of the markup. Other prefixes are merely read in vain. */
export const LOOKS: ReadonlySet<string> = new Set(
  `a:solidFill a:gradFill a:noFill a:ln a:lnL a:lnR a:lnT a:lnB a:lnTlToBr a:lnBlToTr a:effectLst a:custGeom a:prstGeom
  a:bodyPr a:endParaRPr a:lnSpc a:spcBef a:spcAft a:cs a:ea p:cNvSpPr p:style p:timing
  w:latentStyles w:tblStylePr w:tcBorders w:tblBorders w:tcMar w:tcW w:shd w:vAlign w:jc w:spacing w:tabs w:color
  w:sz w:szCs w:lang w:bCs w:iCs w:rsids`.split(/\s+/),
);

/** The one branch of an `mc:AlternateContent` to read. Each branch holds the same content in another form. */
export function chosenBranch(alternatives: XmlElement): XmlElement | undefined {
  const choices = elements(alternatives, 'Choice');
  const understood = choices.find(({ attributes: { Requires = '' } }) =>
    Requires.split(' ').every((prefix) => UNDERSTOOD.test(prefix)),
  );
  return understood ?? child(alternatives, 'Fallback') ?? choices[0];
}

/** The child elements, with each set of alternatives replaced by its chosen branch. */
export function contentOf(parent: XmlElement | undefined, found: XmlElement[] = []): XmlElement[] {
  for (const element of elements(parent)) {
    if (element.local === 'AlternateContent') contentOf(chosenBranch(element), found);
    else found.push(element);
  }
  return found;
}

/** An on/off value that is present. */
export const isOn = (value: string | undefined) => value === '1' || value === 'true' || value === 'on';

export const isOff = (value: string | undefined) => value === '0' || value === 'false' || value === 'off';

export function integer(value: string | undefined): number | undefined {
  if (value === undefined) return undefined;
  const number = Number.parseInt(value, 10);
  return Number.isSafeInteger(number) ? number : undefined;
}
