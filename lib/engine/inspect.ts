import type { ReadOptions } from '../adapters/adapter.js';
import { ConversionError, describe } from '../document/diagnostics.js';
import type { Call, Engine } from './engine.js';
import { quickOutline, type OutlineItem } from './outline.js';
import type { Snapshot } from './snapshot.js';

export interface Inspection {
  /** Left out where encryption hides it. */
  format?: string;
  bytes: number;
  title?: string;
  metadata: Record<string, string>;
  /** What `pages` counts, and how many there are. */
  unit?: string;
  count?: number;
  outline: OutlineEntry[];
  encrypted: boolean;
  /** Why it cannot be opened as it is. */
  locked?: string;
}

export interface OutlineEntry {
  /** To pass as `section`. */
  id: string;
  title: string;
  /** 1 for an entry that no other encloses. */
  level: number;
  /** Where it starts, to pass as `pages`. */
  page?: number;
  size?: string;
  hidden?: boolean;
}

const LOCKED = new Set(['encrypted', 'password_required', 'drm']);

/** What can be told of a document without converting it. */
export async function inspect(
  engine: Engine,
  snapshot: Snapshot,
  options: ReadOptions,
  call: Call,
): Promise<Inspection> {
  try {
    const document = await engine.open(snapshot, options, call);
    const { title, metadata, unit, parts, encrypted = false } = document.info;
    const toEntry = ({ id, title: name, depth, part, size }: OutlineItem): OutlineEntry => ({
      id,
      title: name,
      level: depth,
      page: unit && part + 1,
      size,
      hidden: parts[part]?.hidden || undefined,
    });
    const outline = (await quickOutline(document)).map(toEntry);
    return {
      format: document.format.name,
      bytes: snapshot.size,
      title,
      metadata: { ...metadata },
      unit,
      count: unit && parts.length,
      outline,
      encrypted,
    };
  } catch (error) {
    if (!(error instanceof ConversionError && LOCKED.has(error.code))) throw error;
    const format = await engine.detect(snapshot, options, call).catch(() => undefined);
    return { format, bytes: snapshot.size, metadata: {}, outline: [], encrypted: true, locked: describe(error) };
  }
}
