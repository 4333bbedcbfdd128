import { paragraph } from '../../document/tree.js';
import type { Part } from '../ooxml/package.js';
import { textBlocks } from '../ooxml/text.js';
import type { Comment } from '../shared/asides.js';
import { child, descendants, elements, textOf, type XmlElement } from '../shared/xml.js';

/** The comments of a presentation, whether they are classic ones or threads with replies. */
export class Comments {
  #authors?: Map<string | undefined, string | undefined>;

  constructor(private readonly presentation: Part) {}

  of(slide: Part): Comment[] {
    return slide.all('comments').flatMap((part) =>
      elements(part.xml(), 'cm')
        .flatMap((first) => [first, ...elements(child(first, 'replyLst'), 'reply')])
        .map((comment) => this.#comment(comment, part)),
    );
  }

  #comment(element: XmlElement, part: Part): Comment {
    this.#authors ??= new Map(
      ['commentAuthors', 'authors']
        .flatMap((type) => elements(this.presentation.first(type)?.xml()))
        .map(({ attributes }) => [attributes.id, attributes.name]),
    );
    const plain = child(element, 'text');
    return {
      author: this.#authors.get(element.attributes.authorId),
      isReply: element.local === 'reply' || descendants(element, 'parentCm').length > 0,
      blocks: plain ? [paragraph(textOf(plain))] : textBlocks(child(element, 'txBody'), part),
    };
  }
}
