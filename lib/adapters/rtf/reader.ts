/** From the groups of an RTF file to blocks. */
import { paragraph, type Block, type Inline } from '../../document/tree.js';
import { marginBlocks, type PageMargin } from '../shared/asides.js';
import { Notes } from '../shared/notes.js';
import type { Prose } from '../shared/prose.js';
import { checkbox, checkState, isSymbolFont, symbolText } from '../shared/symbols.js';
import type { Pass } from '../word/document.js';
import { FORM_KIND, UNCHANGED } from '../word/forms.js';
import { ListNumbers } from '../word/lists.js';
import { outlineLevelOf, Story } from '../word/story.js';
import { TWIPS_PER_POINT } from '../word/table.js';
import { characterOf, decode, plainText } from './characters.js';
import { initialState, RowDefinition, SETTERS, type State } from './format.js';
import { find, groups, valueOf, type Control, type Group } from './groups.js';
import type { Header } from './header.js';
import { equationsOf } from './math.js';
import { objectStreams, pictureOf, shapeProperty } from './pictures.js';

/** Groups that are not marked as optional and yet hold nothing for the body. */
const PASSED_OVER = new Set(
  `fonttbl colortbl stylesheet info listtable listoverridetable revtbl filetbl nonshppict nonesttables xe tc
  ftnsep ftnsepc ftncn aftnsep aftnsepc aftncn template generator pn pnseclvl bkmkstart bkmkend objdata
  sp shprslt NeXTGraphic`.split(/\s+/),
);
/** Optional groups whose content is read as if they were not there. */
const TRANSPARENT = new Set(['fldinst', 'shppict', 'ud', 'do', 'cs']);
const MARGIN = /^(header|footer)[lrf]?$/;

/** What the stories of one document share. */
interface Shared extends Pass {
  header: Header;
  notes: Notes;
  numbers: ListNumbers;
  margins: PageMargin[];
  pictureCount: number;
}

export function readBody(root: Group, header: Header, pass: Pass): Block[] {
  const numbers = new ListNumbers(header);
  const shared: Shared = { ...pass, header, notes: new Notes(), numbers, margins: [], pictureCount: 0 };
  const body = new StoryReader(shared).read(root);
  return [...shared.notes.place(body), ...marginBlocks(shared.margins)];
}

class StoryReader {
  readonly #story = new Story();
  #row = new RowDefinition();
  /** A cell has ended and its row has not, so paragraphs are in the table even if they do not say so. */
  #isInRow = false;
  /** The number or bullet that the writer stored for readers that cannot count. */
  #listText: string | undefined;
  #commentAuthor: string | undefined;
  /** The state at the latest text, for a last paragraph that has no end mark. */
  #latest: State['paragraph'] | undefined;

  constructor(readonly shared: Shared) {}

  read(group: Group): Block[] {
    const state = initialState(this.shared.header, this.shared.fontsMarkCode);
    this.#walk(group, state);
    if (this.#story.isPending) this.#endParagraph(this.#latest ?? state.paragraph, 0);
    return this.#story.finish();
  }

  #nested(group: Group | undefined): Block[] {
    return group ? new StoryReader(this.shared).read(group) : [];
  }

  #plain(group: Group | undefined): string {
    return plainText(group, this.shared.header.codePage).trim();
  }

  #walk({ items }: Group, state: State): void {
    for (const item of items) {
      if (typeof item === 'string') this.#text(decodeRun(item, state), state);
      else if (item.items) this.#group(item, state);
      else this.#control(item, state);
    }
  }

  #text(value: string, state: State): void {
    if (state.deleted || (state.hidden && !this.#story.isInInstruction)) return;
    this.#latest = state.paragraph;
    this.#story.text(this.#story.isInInstruction ? value : symbolText(value, state.font.name), state.marks);
  }

  #control(control: Control, state: State): void {
    const { word, value = 1 } = control;
    const setter = SETTERS.get(word);
    if (setter) return void setter(state, value, this.shared.header);
    const character = characterOf(control);
    if (character !== undefined) return this.#text(character, state);
    const { depth } = state.paragraph;
    switch (word) {
      case 'par':
        if (!state.deleted) this.#endParagraph(state.paragraph, Math.max(depth, Number(this.#isInRow)));
        return;
      case 'sect':
      case 'page':
      case 'column':
        if (this.#story.isPending) this.#endParagraph(state.paragraph, depth);
        return;
      case 'line':
        if (!state.deleted && !state.hidden) this.#story.inline({ type: 'break' });
        return;
      case 'cell':
        this.#isInRow = true;
        return this.#endCell(state, 1);
      case 'nestcell':
        return this.#endCell(state, Math.max(2, depth));
      case 'row':
        this.#isInRow = false;
        return this.#story.endRow(1, this.#row.format, state.deleted);
      case 'nestrow':
        return this.#story.endRow(Math.max(2, depth), this.#row.format);
      default:
        return this.#row.apply(control);
    }
  }

  #endCell(state: State, depth: number): void {
    this.#endParagraph(state.paragraph, depth);
    this.#story.endCell(depth);
  }

  #endParagraph(format: State['paragraph'], depth: number): void {
    const style = this.shared.header.styles.get(format.style);
    this.#story.endParagraph({
      depth,
      meaning: style?.meaning,
      styleMarks: style?.marks,
      outlineLevel: outlineLevelOf(format.outlineLevel ?? style?.outlineLevel),
      indent: format.indent / TWIPS_PER_POINT,
      list: this.#listPlace(format),
    });
    this.#listText = undefined;
  }

  #listPlace({ list, listLevel, hangs, indent }: State['paragraph']): Prose['list'] {
    const counted = list === undefined ? undefined : this.shared.numbers.next(list, listLevel)?.list;
    const shown = counted ? undefined : (this.#listText ?? (hangs ? this.#story.takeTypedMarker() : undefined));
    if (!shown) return counted;
    const isNumber = /[\p{L}\p{N}]/u.test(shown) && shown !== 'o';
    return {
      id: `at ${indent}`,
      level: listLevel,
      marker: isNumber ? shown : undefined,
      checked: checkState(shown),
    };
  }

  #group(group: Group, state: State): void {
    const { word } = group;
    if (PASSED_OVER.has(word)) return;
    const margin = MARGIN.exec(word)?.[1] as PageMargin['kind'] | undefined;
    if (margin) return void this.shared.margins.push({ kind: margin, blocks: this.#nested(group) });
    if (this.#structure(group, state) || this.#anchored(group, state)) return;
    if (!group.isOptional || TRANSPARENT.has(word)) this.#walk(group, { ...state });
  }

  /** Handles the groups that shape the running text. */
  #structure(group: Group, state: State): boolean {
    const story = this.#story;
    switch (group.word) {
      case 'field':
        story.beginField();
        this.#walk(group, { ...state });
        story.endField();
        return true;
      case 'fldrslt':
        story.separateField();
        this.#walk(group, { ...state });
        return true;
      case 'formfield':
        story.fieldValue(this.#formValue(group));
        return true;
      case 'listtext':
      case 'pntext': {
        const font = this.shared.header.fonts.get(valueOf(group, 'f') ?? -1) ?? state.font;
        this.#listText = symbolText(plainText(group, font.codePage), font.name).trim();
        return true;
      }
      case 'nesttableprops': {
        const outer = this.#row;
        this.#row = new RowDefinition();
        this.#walk(group, { ...state });
        this.#row = outer;
        return true;
      }
      case 'upr':
        for (const unicode of groups(group, 'ud')) this.#walk(unicode, { ...state });
        return true;
      case 'atnauthor':
        this.#commentAuthor = this.#plain(group);
        return true;
      default:
        return false;
    }
  }

  /** Handles the groups that put something other than text at a place. */
  #anchored(group: Group, state: State): boolean {
    const place = this.#placerOf(group, state);
    if (place && !state.deleted) place();
    return place !== undefined;
  }

  #placerOf(group: Group, state: State): (() => void) | undefined {
    const story = this.#story;
    const { notes } = this.shared;
    switch (group.word) {
      case 'footnote':
        return () => story.inline(notes.add(valueOf(group, 'ftnalt') ? 'endnote' : 'footnote', this.#nested(group)));
      case 'annotation':
        return () => story.inline(notes.comment({ author: this.#commentAuthor, blocks: this.#nested(group) }));
      case 'pict':
        return () => this.#picture(group, groups(group, 'picprop')[0]);
      case 'shp':
      case 'shpgrp':
        return () => this.#shape(group);
      case 'dptxbxtext':
        return () => story.float(this.#nested(group));
      case 'mmath':
        return () => this.#math(group, state);
      case 'object':
        return () => this.#object(group, state);
      default:
        return undefined;
    }
  }

  /** A group with no equation in it has a picture of one. */
  #math(group: Group, state: State): void {
    const equations = equationsOf(group, this.shared.header.codePage);
    for (const tex of equations) this.#story.inline({ type: 'math', tex });
    if (equations.length === 0) this.#walk(group, { ...state });
  }

  #object(group: Group, state: State): void {
    const program = this.#plain(find(group, 'objclass'));
    const { tex, blocks } = this.shared.objects.read(objectStreams(group), program);
    if (tex) return this.#story.inline({ type: 'math', tex });
    this.#story.float(blocks);
    for (const result of groups(group, 'result')) this.#walk(result, { ...state });
  }

  #formValue(form: Group): string {
    const settings = groups(form).find((group) => valueOf(group, 'fftype') !== undefined) ?? form;
    const stored = valueOf(settings, 'ffres') ?? UNCHANGED;
    const result = stored === UNCHANGED ? (valueOf(settings, 'ffdefres') ?? 0) : stored;
    return valueOf(settings, 'fftype') === FORM_KIND.checkbox
      ? checkbox(result === 1)
      : this.#plain(groups(settings, 'ffl')[result]);
  }

  #picture(pict: Group, shape: Group | undefined): void {
    const picture = pictureOf(pict);
    if (!picture) return this.shared.context.warn('unreadable_picture', 'A picture in a device format is left out.');
    const url = this.shared.gallery.add(++this.shared.pictureCount, picture);
    const image: Inline = { type: 'image', alt: this.#plain(shapeProperty(shape, 'wzDescription')), url };
    this.#story.inline(image);
  }

  #shape(group: Group): void {
    const shape = groups(group, 'shpinst')[0] ?? group;
    const pict = find(shapeProperty(shape, 'pib'), 'pict');
    if (pict) this.#picture(pict, shape);
    const wordArt = this.#plain(shapeProperty(shape, 'gtextUNICODE'));
    if (wordArt) this.#story.float([paragraph(wordArt)]);
    for (const inner of groups(shape)) {
      if (inner.word === 'shptxt') this.#story.float(this.#nested(inner));
      if (inner.word === 'shp' || inner.word === 'shpgrp') this.#shape(inner);
    }
  }
}

function decodeRun(bytes: string, { font, wideFont, isWide }: State): string {
  return isSymbolFont(font.name) ? bytes : decode(bytes, (isWide && wideFont ? wideFont : font).codePage);
}
