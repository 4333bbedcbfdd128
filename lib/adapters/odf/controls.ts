/** What the form controls of an OpenDocument text show. */
import { checkbox } from '../shared/symbols.js';
import { attribute, descendants, elements, textOf, type XmlElement } from '../shared/xml.js';

/** The text of each control under `office:forms`, by its id. */
export function controlTexts(forms: XmlElement | undefined, found = new Map<string, string>()): Map<string, string> {
  for (const element of elements(forms)) {
    if (element.local === 'form') controlTexts(element, found);
    else found.set(attribute(element, 'form:id') ?? '', controlText(element));
  }
  return found;
}

function controlText(control: XmlElement): string {
  const value = (name: string) => attribute(control, `form:current-${name}`) ?? attribute(control, `form:${name}`);
  const label = attribute(control, 'form:label') ?? '';
  switch (control.local) {
    case 'checkbox':
      return `${checkbox(value('state') === 'checked')} ${label}`;
    case 'radio':
      return `${checkbox(value('selected') === 'true')} ${label}`;
    case 'listbox':
      return elements(control, 'option')
        .filter((option) => attribute(option, 'form:current-selected') === 'true')
        .map((option) => attribute(option, 'form:label'))
        .join(', ');
    case 'password':
      return '';
    default:
      return value('value') ?? (label || descendants(control, 'p').map(textOf).join(' '));
  }
}

/** A checkbox or drop-down list of Word's kind, a `field:fieldmark`. */
export function fieldmarkText(mark: XmlElement): string {
  const values = (name: string) =>
    elements(mark, 'param')
      .filter((parameter) => attribute(parameter, 'field:name') === name)
      .map((parameter) => attribute(parameter, 'field:value') ?? '');
  if (attribute(mark, 'field:type')?.endsWith('FORMCHECKBOX')) {
    return checkbox(values('Checkbox_Checked')[0] === 'true');
  }
  return values('Dropdown_ListEntry')[Number(values('Dropdown_Selected')[0] ?? 0)] ?? '';
}
