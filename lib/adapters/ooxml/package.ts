/** The parts of an Office Open XML file and the relationships between them. */
import { Assets } from '../shared/assets.js';
import { resolveMember } from '../shared/package.js';
import type { Reporter } from '../shared/report.js';
import { decodeUnicode } from '../shared/unicode.js';
import { elements, parseXml, type XmlElement } from '../shared/xml.js';
import { missingMember, openZip, type Zip } from '../shared/zip.js';
import { LOOKS } from './markup.js';

interface Relationship {
  /** The last word of the type's URI, which strict and transitional files share. */
  type: string;
  target: string;
  external: boolean;
}

/** Types of relationship that add to what is shown, and that nothing else misses when their target is gone. */
const OPTIONAL_CONTENT = new Set(
  'header footer styles numbering notesSlide comments threadedComment drawing'.split(' '),
);

export const openPackage = async (bytes: Buffer) => new OfficePackage(await openZip(bytes));

export class OfficePackage {
  readonly assets: Assets;
  /** Has no content of its own. Its relationships lead to the main part and the properties. */
  readonly root: Part;

  constructor(readonly zip: Zip) {
    this.assets = new Assets(zip);
    this.root = new Part(this, '');
  }

  /** The document, workbook or presentation. `usualName` serves a file whose root does not point to it. */
  main(usualName: string): Part {
    return this.root.first('officeDocument') ?? new Part(this, usualName);
  }
}

export class Part {
  #relationships?: Map<string | undefined, Relationship>;

  constructor(
    readonly owner: OfficePackage,
    readonly name: string,
  ) {}

  text(): string {
    const bytes = this.owner.zip.read(this.name);
    if (bytes) return decodeUnicode(bytes);
    throw missingMember(`its part ${this.name}`);
  }

  /** The root element, parsed anew on each call. */
  xml(): XmlElement {
    return parseXml(this.text(), this.name, LOOKS);
  }

  /** The part that a relationship leads to, if the file holds it. */
  related(id: string | undefined): Part | undefined {
    return this.#partOf(this.#links().get(id));
  }

  /** The related parts of a type, such as `styles` or `comments`. */
  all(type: string): Part[] {
    const parts: Part[] = [];
    for (const link of this.#links().values()) {
      const part = link.type === type && this.#partOf(link);
      if (part) parts.push(part);
    }
    return parts;
  }

  first(type: string): Part | undefined {
    return this.all(type)[0];
  }

  /** Names the related parts that the file has lost, since their readers take them for parts that it never had. */
  reportLosses(context: Reporter): void {
    for (const link of this.#links().values()) {
      if (link.external || !OPTIONAL_CONTENT.has(link.type) || this.#partOf(link)) continue;
      const message = `The file lacks its part ${this.#memberOf(link)}, so what that held is left out.`;
      context.warn('missing_member', message, { hint: 'Get a complete copy.' });
    }
  }

  /** The address that a hyperlink, or any relationship that leaves the file, points to. */
  url(id: string | undefined): string | undefined {
    const link = this.#links().get(id);
    const leaves = link && (link.external || link.type === 'hyperlink') && !link.target.startsWith('#');
    return leaves ? link.target : undefined;
  }

  /** The asset URL of an embedded picture, or the address of a linked one. */
  imageUrl(id: string | undefined): string | undefined {
    const picture = this.related(id);
    return picture ? this.owner.assets.url(picture.name) : this.url(id);
  }

  #partOf(link: Relationship | undefined): Part | undefined {
    if (!link || link.external) return undefined;
    const name = this.#memberOf(link);
    return this.owner.zip.has(name) ? new Part(this.owner, name) : undefined;
  }

  #memberOf(link: Relationship): string {
    return resolveMember(this.name, link.target.replaceAll('\\', '/'));
  }

  #links(): Map<string | undefined, Relationship> {
    if (this.#relationships) return this.#relationships;
    const start = this.name.lastIndexOf('/') + 1;
    const name = `${this.name.slice(0, start)}_rels/${this.name.slice(start)}.rels`;
    const listed = this.owner.zip.has(name) ? elements(new Part(this.owner, name).xml()) : [];
    return (this.#relationships = new Map(
      listed.map(({ attributes: { Id = '', Type = '', Target = '', TargetMode } }) => [
        Id,
        { type: Type.slice(Type.lastIndexOf('/') + 1), target: Target, external: TargetMode === 'External' },
      ]),
    ));
  }
}
