/** The HTML that Outlook wraps in RTF, [MS-OXRTFEX]. */
import { decode, plainCharacter, plainText } from './characters.js';
import { valueOf, type Group } from './groups.js';
import type { Header } from './header.js';

const UNSHOWN = new Set(['fonttbl', 'colortbl', 'stylesheet', 'info', 'pict', 'pntext', 'listtext']);

/** The original HTML, or undefined if the RTF was not made from any. */
export const unwrapHtml = (root: Group, header: Header): string | undefined =>
  valueOf(root, 'fromhtml') ? htmlIn(root, header, header.codePage, false) : undefined;

/** What stands between `\htmlrtf` and `\htmlrtf0` is only for RTF readers. */
function htmlIn({ items }: Group, header: Header, codePage: number, isRtfOnly: boolean): string {
  let html = '';
  for (const item of items) {
    if (typeof item === 'string') html += isRtfOnly ? '' : decode(item, codePage);
    else if (item.items) {
      if (item.word === 'htmltag') html += plainText(item, header.codePage);
      else if (!item.isOptional && !UNSHOWN.has(item.word)) html += htmlIn(item, header, codePage, isRtfOnly);
    } else if (item.word === 'htmlrtf') isRtfOnly = item.value !== 0;
    else if (item.word === 'f') codePage = header.fonts.get(item.value ?? 0)?.codePage ?? codePage;
    else if (!isRtfOnly) html += plainCharacter(item);
  }
  return html;
}
