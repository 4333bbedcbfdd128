/** HTML as browsers parse it, into the element tree that XML shares. */
import { html, Parser, Token, TokenizerMode, type DefaultTreeAdapterMap, type DefaultTreeAdapterTypes } from 'parse5';
import { LIMITS } from '../../limits.js';
import { localName, type Attributes, type XmlElement, type XmlNode } from '../shared/xml.js';

/** Each paragraph reopens the formatting elements that earlier ones left open, but only this many of them. */
const REOPENED_ELEMENTS = 8;

class PageParser extends Parser<DefaultTreeAdapterMap> {
  readonly #xhtml: boolean;

  constructor(xhtml: boolean) {
    super({ scriptingEnabled: false });
    this.#xhtml = xhtml;
  }

  /**
   * Past the nesting limit an element becomes the sibling of the last, as in a browser. Pages that never close their
   * tags then keep all their text, and parse in linear time.
   */
  override onStartTag(token: Token.TagToken): void {
    if (this.openElements.stackTop >= LIMITS.nestingDepth) this.#closeCurrent();
    super.onStartTag(token);
    this.#forgetOldFormatting();
    if (this.#xhtml && token.selfClosing && !token.ackSelfClosing) {
      this.#closeCurrent();
      this.tokenizer.state = TokenizerMode.DATA;
    }
  }

  #forgetOldFormatting(): void {
    let entry = this.activeFormattingElements.newest;
    for (let kept = 0; entry && 'element' in entry; entry = entry.older) {
      if (++kept > REOPENED_ELEMENTS) return this.activeFormattingElements.removeEntry(entry);
    }
  }

  #closeCurrent(): void {
    const { tagName } = this.openElements.current as DefaultTreeAdapterTypes.Element;
    const tag = { tagName, tagID: html.getTagID(tagName), selfClosing: false, ackSelfClosing: false };
    this.onEndTag({ type: Token.TokenType.END_TAG, ...tag, attrs: [], location: null });
  }
}

/** The `html` element. With `xhtml`, `<title/>` and its like are empty elements, as their author meant. */
export function parseHtml(source: string, xhtml = false): XmlElement {
  const parser = new PageParser(xhtml);
  parser.tokenizer.write(source, true);
  return convertAll(parser.document.childNodes).find((node) => typeof node !== 'string')!;
}

function convertAll(nodes: DefaultTreeAdapterTypes.ChildNode[]): XmlNode[] {
  const converted: XmlNode[] = [];
  for (const node of nodes) {
    if ('value' in node) converted.push(node.value);
    else if ('tagName' in node) converted.push(convert(node));
  }
  return converted;
}

function convert(element: DefaultTreeAdapterTypes.Element | DefaultTreeAdapterTypes.Template): XmlElement {
  const attributes: Attributes = {};
  for (const { name, value } of element.attrs) attributes[name] = value;
  // A declarative shadow root is shown, unlike any other template.
  const shown = 'content' in element && attributes.shadowrootmode;
  const name = shown ? 'div' : element.tagName;
  return {
    name,
    local: localName(name),
    attributes,
    children: convertAll((shown ? element.content : element).childNodes),
  };
}
