/** Runs a page's content streams, keeping what layout needs: words, rules, shapes and where pictures lie. */
import { limitError } from '../../../document/diagnostics.js';
import { LIMITS } from '../../../limits.js';
import { height, width } from '../../layout/geometry.js';
import type { Box, Tag } from '../../layout/page.js';
import type { Dict, Stream } from '../core-types.js';
import type { Fonts, PdfFont } from '../fonts.js';
import { asArray, asDict, asName, asNumber, asStream, asText, bytesOf, lookUp, numbersAt, orElse } from '../objects.js';
import type { Pdf } from '../pdfjs.js';
import type { PageTags } from '../tags.js';
import { colorOf, colorSpaceOf } from './colors.js';
import { boxOf, IDENTITY, intersect, matrixOf, meets, multiply } from './geometry.js';
import { Paths, ruleOf } from './paths.js';
import { Scanner } from './scanner.js';
import { copyOf, type GraphicsState, type Marking, UNMARKED } from './state.js';
import { Text } from './text.js';

/** What the pages of a document share. */
export interface Source extends Pdf {
  readonly fonts: Fonts;
  /** Whether an optional content group or membership dictionary is switched off. */
  isHidden(layer: unknown): boolean;
}

export interface DrawnImage {
  box: Box;
  stream: Stream;
  resources: Dict;
  tag: Tag | undefined;
}

/** A content stream under way. */
interface Frame {
  scanner: Scanner;
  resources: Dict;
  /** The page or form whose marked content it holds. */
  owner: Dict;
  fonts: Map<string, PdfFont>;
  /** States saved before it began, which it cannot restore. */
  floor: number;
}

const UNIT_SQUARE = [0, 0, 1, 1];
/** What drawing a form counts for, at each level of nesting, so that small ones cannot multiply unchecked. */
const FORM_BYTES = 256;

const formMatrixOf = (form: Dict) => matrixOf(numbersAt(form, 'Matrix', 6) ?? [1, 0, 0, 1, 0, 0]);

export class Interpreter {
  readonly text = new Text();
  readonly paths = new Paths();
  readonly images: DrawnImage[] = [];
  /** Why parts of the content could not be read. */
  readonly faults: unknown[] = [];

  readonly #saved: GraphicsState[] = [];
  #marking = UNMARKED;
  readonly #sequences: { outer: Marking; actualText: string | undefined }[] = [];
  readonly #openForms = new Set<string | null>();
  #clips = false;
  #bytesRun = 0;

  constructor(
    private readonly source: Source,
    private readonly tags: PageTags,
    private state: GraphicsState,
  ) {}

  async run(bytes: Uint8Array, resources: Dict, owner: Dict): Promise<void> {
    this.#bytesRun += bytes.length + FORM_BYTES * this.#openForms.size;
    if (this.#bytesRun > LIMITS.pageBytes) throw limitError('pageBytes', 'The drawing instructions of one page');
    const scanner = new Scanner(bytes, this.source.document.xref);
    const frame = { scanner, resources, owner, fonts: new Map<string, PdfFont>(), floor: this.#saved.length };
    for (let wait = this.#advance(frame); wait; wait = this.#advance(frame)) await wait;
    this.#saved.length = frame.floor;
    if (scanner.isNoise) this.faults.push(new Error('its drawing instructions are garbled'));
  }

  /** Draws an annotation's appearance, stretched over its box on the page. */
  drawAppearance(form: Stream, rectangle: number[], page: GraphicsState, resources: Dict): Promise<void> {
    const from = boxOf(numbersAt(form.dict, 'BBox', 4) ?? UNIT_SQUARE, formMatrixOf(form.dict));
    const to = boxOf(rectangle, IDENTITY);
    const [across, down] = [width(to) / width(from) || 1, height(to) / height(from) || 1];
    const fit = matrixOf([across, 0, 0, down, to.left - across * from.left, to.top - down * from.top]);
    this.state = { ...page, matrix: multiply(fit, page.matrix) };
    this.#marking = UNMARKED;
    return this.#drawForm(form, { resources, owner: form.dict });
  }

  /** Runs operators until the stream ends or one has to be waited for. */
  #advance(frame: Frame): Promise<void> | undefined {
    const { scanner } = frame;
    for (let operator = scanner.next(); operator; operator = scanner.next()) {
      if (this.#write(operator, scanner) || this.#draw(operator, scanner) || this.#adjust(operator, frame)) continue;
      const wait = this.#useResource(operator, frame);
      if (wait) return wait;
    }
    return undefined;
  }

  /** Text operators. */
  #write(operator: string, scanner: Scanner): boolean {
    const { state, text } = this;
    switch (operator) {
      case 'TJ':
      case 'Tj':
        text.show(scanner, operator === 'TJ', state, this.#marking);
        break;
      case 'Td':
      case 'TD':
        if (operator === 'TD') state.leading = -scanner.last(1);
        text.moveLine(scanner.last(2), scanner.last(1));
        break;
      case 'Tm':
        if (scanner.numberCount >= 6) text.startLine(matrixOf(scanner.numbers, scanner.numberCount - 6));
        break;
      case 'BT':
        text.startLine(IDENTITY);
        break;
      case 'ET':
        break;
      case 'T*':
      case "'":
      case '"':
        if (operator === '"') [state.wordSpacing, state.charSpacing] = [scanner.last(2), scanner.last(1)];
        text.moveLine(0, -state.leading);
        if (operator !== 'T*') text.show(scanner, false, state, this.#marking);
        break;
      default:
        return false;
    }
    return true;
  }

  /** Path operators. */
  #draw(operator: string, scanner: Scanner): boolean {
    const { paths } = this;
    const { matrix } = this.state;
    switch (operator) {
      case 'm':
        paths.move(scanner.last(2), scanner.last(1), matrix);
        break;
      case 'l':
        paths.line(scanner.last(2), scanner.last(1), matrix);
        break;
      case 'c':
      case 'v':
      case 'y':
        for (let place = operator === 'c' ? 6 : 4; place > 0; place -= 2) {
          paths.curve(scanner.last(place), scanner.last(place - 1), matrix);
        }
        break;
      case 're':
        paths.rectangle(scanner.last(4), scanner.last(3), scanner.last(2), scanner.last(1), matrix);
        break;
      case 'h':
        paths.close();
        break;
      case 'W':
      case 'W*':
        this.#clips = true;
        break;
      case 'n':
        this.#endPath(false, false);
        break;
      case 'f':
      case 'F':
      case 'f*':
        this.#endPath(true, false);
        break;
      case 'S':
      case 'B':
      case 'B*':
        this.#endPath(operator !== 'S', true);
        break;
      case 's':
      case 'b':
      case 'b*':
        paths.close();
        this.#endPath(operator !== 's', true);
        break;
      default:
        return false;
    }
    return true;
  }

  /** Operators that change the graphics state. */
  #adjust(operator: string, { scanner, floor }: Frame): boolean {
    const { state } = this;
    switch (operator) {
      case 'q':
        this.#saved.push(copyOf(state));
        break;
      case 'Q':
        if (this.#saved.length > floor) this.state = this.#saved.pop()!;
        break;
      case 'cm':
        if (scanner.numberCount >= 6) {
          state.matrix = multiply(matrixOf(scanner.numbers, scanner.numberCount - 6), state.matrix);
        }
        break;
      case 'g':
      case 'rg':
      case 'k':
        state.fillSpace = undefined;
        state.fill = colorOf(scanner);
        break;
      case 'sc':
      case 'scn':
        state.fill = colorOf(scanner, state.fillSpace);
        break;
      case 'w':
        state.lineWidth = Math.abs(scanner.last(1));
        break;
      case 'Tc':
        state.charSpacing = scanner.last(1);
        break;
      case 'Tw':
        state.wordSpacing = scanner.last(1);
        break;
      case 'Tz':
        state.stretch = scanner.last(1) / 100;
        break;
      case 'TL':
        state.leading = scanner.last(1);
        break;
      case 'Ts':
        state.rise = scanner.last(1);
        break;
      case 'Tr':
        state.renderMode = scanner.last(1);
        break;
      default:
        return false;
    }
    return true;
  }

  /** Operators that name a resource or mark content. */
  #useResource(operator: string, frame: Frame): Promise<void> | undefined {
    const { scanner, resources } = frame;
    switch (operator) {
      case 'Tf':
        this.state.fontSize = scanner.last(1);
        this.state.font = frame.fonts.get(scanner.name);
        return this.state.font ? undefined : this.#loadFont(scanner.name, frame);
      case 'gs':
        return this.#applyParameters(asDict(this.#resource(resources, 'ExtGState', scanner.name)));
      case 'Do':
        return this.#drawObject(asStream(this.#resource(resources, 'XObject', scanner.name)), frame);
      case 'BI':
        this.#addImage(scanner.inlineImage(), resources);
        break;
      case 'cs':
        this.state.fillSpace = colorSpaceOf(scanner.name, resources, this.source);
        this.state.fill = 0;
        break;
      case 'BMC':
        this.#beginSequence(scanner.name, undefined, frame);
        break;
      case 'BDC': {
        const written = scanner.dict();
        const properties = written ?? asDict(this.#resource(resources, 'Properties', scanner.name));
        this.#beginSequence(written ? scanner.name : scanner.earlierName, properties, frame);
        break;
      }
      case 'EMC':
        this.#endSequence();
    }
    return undefined;
  }

  #resource(resources: Dict, kind: string, name: string): unknown {
    return orElse(undefined, () => lookUp(resources, kind, name));
  }

  #endPath(filled: boolean, stroked: boolean): void {
    if ((filled || stroked) && !this.#marking.hidden) this.paths.paint(this.state, filled, stroked);
    const bounds = this.#clips ? this.paths.bounds() : undefined;
    if (bounds) this.state.clip = intersect(this.state.clip, bounds);
    this.#clips = false;
    this.paths.discard();
  }

  async #loadFont(name: string, { fonts, resources }: Frame): Promise<void> {
    this.state.font = await this.source.fonts.get(this.#resource(resources, 'Font', name));
    fonts.set(name, this.state.font);
  }

  #applyParameters(parameters: Dict | undefined): Promise<void> | undefined {
    const { state } = this;
    state.lineWidth = asNumber(parameters?.get('LW')) ?? state.lineWidth;
    if (!parameters?.has('Font')) return undefined;
    const [font, size] = asArray(parameters.getArray('Font'));
    state.fontSize = asNumber(size) ?? 0;
    return Promise.resolve(this.source.fonts.get(font)).then((loaded) => void (state.font = loaded));
  }

  #drawObject(object: Stream | undefined, frame: Frame): Promise<void> | undefined {
    if (!object) return undefined;
    if (asName(object.dict.get('Subtype')) === 'Form') return this.#drawForm(object, frame);
    if (!this.source.isHidden(object.dict.get('OC'))) this.#addImage(object, frame.resources);
    return undefined;
  }

  async #drawForm(form: Stream, outer: Pick<Frame, 'resources' | 'owner'>): Promise<void> {
    const { dict } = form;
    if (this.#openForms.has(dict.objId) || this.#openForms.size >= LIMITS.nestingDepth) return;
    const [state, marking, depth] = [this.state, this.#marking, this.#sequences.length];
    const matrix = multiply(formMatrixOf(dict), state.matrix);
    const bounds = numbersAt(dict, 'BBox', 4);
    this.state = { ...state, matrix, clip: bounds ? intersect(state.clip, boxOf(bounds, matrix)) : state.clip };
    if (this.source.isHidden(dict.get('OC'))) this.#marking = { ...marking, hidden: true };
    this.#openForms.add(dict.objId);
    const resources = asDict(dict.get('Resources')) ?? outer.resources;
    await this.run(this.contentOf(form), resources, dict.has('StructParents') ? dict : outer.owner);
    this.#openForms.delete(dict.objId);
    while (this.#sequences.length > depth) this.#endSequence();
    [this.state, this.#marking] = [state, marking];
  }

  /** A stream's instructions, or none if it is damaged. */
  contentOf(stream: Stream): Uint8Array {
    try {
      stream.limit = 'pageBytes';
      return bytesOf(stream);
    } catch (error) {
      this.faults.push(error);
      return new Uint8Array();
    }
  }

  /** Some writers draw rules by stretching a picture of one pixel. */
  #addImage(stream: Stream | undefined, resources: Dict): void {
    const whole = boxOf(UNIT_SQUARE, this.state.matrix);
    if (!stream || this.#marking.hidden || !meets(whole, this.state.clip)) return;
    const box = intersect(whole, this.state.clip);
    const rule = ruleOf(box);
    if (rule) this.paths.rules.push(rule);
    else this.images.push({ box, stream, resources, tag: this.#marking.tag });
  }

  #beginSequence(kind: string, properties: Dict | undefined, { owner }: Frame): void {
    const outer = this.#marking;
    const id = asNumber(properties?.get('MCID'));
    this.#marking = {
      tag: (id === undefined ? undefined : this.tags.find(owner, id)) ?? outer.tag,
      artifact: outer.artifact || kind === 'Artifact',
      hidden: outer.hidden || (kind === 'OC' && this.source.isHidden(properties)),
    };
    const actualText = asText(properties?.get('ActualText'));
    const replaces = actualText !== undefined && this.text.beginReplacement();
    this.#sequences.push({ outer, actualText: replaces ? actualText : undefined });
  }

  #endSequence(): void {
    const sequence = this.#sequences.pop();
    if (!sequence) return;
    this.#marking = sequence.outer;
    if (sequence.actualText !== undefined) this.text.endReplacement(sequence.actualText);
  }
}
