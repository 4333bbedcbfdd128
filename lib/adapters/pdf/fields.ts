/** The values of form fields, set as words where a viewer shows them, so that they read beside their labels. */
import type { Box, Font, Word } from '../layout/page.js';
import { checkbox } from '../shared/symbols.js';
import type { Dict } from './core-types.js';
import { asArray, asDict, asList, asName, asNumber, asText } from './objects.js';

const MULTILINE_FLAG = 1 << 12;
const PASSWORD_FLAG = 1 << 13;
const PUSH_BUTTON_FLAG = 1 << 16;
const DEEPEST_FIELD = 32;

const FIELD_FONT: Font = { name: 'Form field', bold: false, italic: false, monospace: false };
const FIELD_SIZE = 10;
const PADDING = 2;
/** In ems. */
const [LETTER_WIDTH, LINE_PITCH] = [0.5, 1.15];

function inherited(field: Dict, key: string): unknown {
  let holder: Dict | undefined = field;
  for (let depth = 0; holder && depth < DEEPEST_FIELD; depth++, holder = asDict(holder.get('Parent'))) {
    if (holder.has(key)) return holder.getArray(key);
  }
  return undefined;
}

/** A choice as the list shows it, which may differ from the value that it stores. */
function shownChoice(field: Dict, value: unknown): string {
  const pair = asArray(inherited(field, 'Opt')).find((option) => asArray(option)[0] === value);
  return asText(asArray(pair)[1] ?? value) ?? '';
}

function valueOf(widget: Dict, flags: number): string {
  const value = inherited(widget, 'V');
  switch (asName(inherited(widget, 'FT'))) {
    case 'Tx':
      return flags & PASSWORD_FLAG ? '' : (asText(value) ?? '');
    case 'Ch':
      return asList(value)
        .map((choice) => shownChoice(widget, choice))
        .join(', ');
    case 'Btn':
      if (flags & PUSH_BUTTON_FLAG) return '';
      return checkbox((asName(widget.get('AS')) ?? asName(value) ?? 'Off') !== 'Off');
    default:
      return '';
  }
}

export function hasOnlyAppearance(widget: Dict): boolean {
  const type = asName(inherited(widget, 'FT'));
  return type === 'Sig' || (type !== 'Btn' && inherited(widget, 'V') === undefined);
}

/** Breaks a line at spaces into lines of about `length` characters. */
const wrap = (line: string, length: number) => line.match(new RegExp(`\\S.{0,${length}}(?=\\s|$)|\\S+`, 'g')) ?? [];

export function fieldWords(widget: Dict, box: Box): Word[] {
  const flags = asNumber(inherited(widget, 'Ff')) ?? 0;
  const value = valueOf(widget, flags).trim();
  const [width, height] = [box.right - box.left, box.bottom - box.top];
  if (!value || width <= 0 || height <= 0) return [];

  const setSize = Number(/([\d.]{1,8})\s+Tf/.exec(asText(inherited(widget, 'DA')) ?? '')?.[1]);
  const fullSize = Math.min(setSize || FIELD_SIZE, height);
  const room = Math.max(width - 2 * PADDING, width / 2);
  const isMultiline = Boolean(flags & MULTILINE_FLAG);
  const lines = isMultiline
    ? value.split(/[\r\n]+/).flatMap((line) => wrap(line, Math.ceil(room / (LETTER_WIDTH * fullSize))))
    : [value];
  // A value that overflows its field is set smaller, to keep it clear of the neighbours.
  const ems = 1 + (lines.length - 1) * LINE_PITCH;
  const size = Math.min(fullSize, height / ems);
  const firstTop = box.top + Math.min(isMultiline ? PADDING : Infinity, (height - ems * size) / 2);
  return lines.flatMap((line, row) => {
    const letter = Math.min(LETTER_WIDTH * size, room / line.length);
    const top = firstTop + row * LINE_PITCH * size;
    return Array.from(line.matchAll(/\S+/g), ({ 0: text, index }): Word => {
      const left = box.left + (width - room) / 2 + index * letter;
      const right = left + text.length * letter;
      return {
        left,
        top,
        right,
        bottom: top + size,
        text,
        size,
        font: FIELD_FONT,
        angle: 0,
        spaceBefore: true,
        color: 0,
      };
    });
  });
}
