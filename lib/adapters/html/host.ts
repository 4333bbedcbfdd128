import type { ReadContext } from '../adapter.js';
import type { Notes } from './notes.js';
import type { Styles } from './styles.js';

/** What the mapping of a page needs to know about the place that it came from. */
export interface Host {
  context: Pick<ReadContext, 'warn'>;
  styles: Styles;
  notes: Notes;
  /** Where a link leads, or undefined to keep only its text. */
  link(href: string): string | undefined;
  image(source: string): string | undefined;
  /** Goes before the names of the pictures that `data:` URLs hold. */
  assetPrefix?: string;
  /** The label of a note in another file. */
  distantNote?(href: string): string | undefined;
}
