/** WordprocessingML keeps each property in the `w:val` of an element. */
import { integer, isOff } from '../ooxml/markup.js';
import { attribute, child, type XmlElement } from '../shared/xml.js';

export const valueOf = (element: XmlElement | undefined) => attribute(element, 'w:val');

export const property = (parent: XmlElement | undefined, name: string) => valueOf(child(parent, name));

export const integerProperty = (parent: XmlElement | undefined, name: string) => integer(property(parent, name));

/** An element that is present means "on", unless its value says otherwise. */
export const isSet = (element: XmlElement | undefined) => element !== undefined && !isOff(valueOf(element));

/** Points in each unit that strict files may write. A bare number is in twentieths of a point. */
const POINTS = new Map(Object.entries({ pt: 1, pc: 12, pi: 12, in: 72, cm: 72 / 2.54, mm: 72 / 25.4 }));

export const points = (length: string) => Number.parseFloat(length) * (POINTS.get(length.slice(-2)) ?? 1 / 20) || 0;

/** The left indent in a `pPr`, in points. */
export function indentOf(properties: XmlElement | undefined): number | undefined {
  const indents = child(properties, 'ind');
  const left = attribute(indents, 'w:left') ?? attribute(indents, 'w:start');
  return left === undefined ? undefined : points(left);
}
