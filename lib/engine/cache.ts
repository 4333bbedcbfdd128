import type * as Lru from 'lru-cache';
import { require } from '../adapters/shared/require.js';

/** What has been converted, within a bound on memory, and what is being converted. */
export class Cache {
  /** Left out if nothing is to be kept. */
  readonly #kept: Lru.LRUCache<string, object> | undefined;
  readonly #underWay = new Map<string, Promise<unknown>>();

  constructor(bytes: number) {
    if (bytes > 0) this.#kept = new (require('lru-cache') as typeof Lru).LRUCache({ maxSize: bytes });
  }

  get isOn(): boolean {
    return this.#kept !== undefined;
  }

  get(key: string): object | undefined {
    return this.#kept?.get(key);
  }

  set(key: string, value: object, size: number): void {
    this.#kept?.set(key, value, { size });
  }

  /** Settles, without failing, once the work that another call began on `key` has ended. */
  underWay(key: string): Promise<unknown> | undefined {
    return this.#underWay.get(key);
  }

  /** Lets other calls wait for `work`, which caches `keys`, instead of doing it again. */
  async share<T>(keys: string[], work: Promise<T>): Promise<T> {
    if (!this.#kept) return work;
    const ended = work.catch(() => undefined).then(() => keys.forEach((key) => this.#underWay.delete(key)));
    for (const key of keys) this.#underWay.set(key, ended);
    await ended;
    return work;
  }

  /** The small JSON value under `key`, made if need be. */
  async remember<T extends object>(key: string, make: () => Promise<T>): Promise<T> {
    const other = this.underWay(key);
    if (other) await other;
    const known = this.get(key) as T | undefined;
    if (known) return known;
    const making = make().then((value) => {
      if (this.isOn) this.set(key, value, 2 * JSON.stringify(value).length);
      return value;
    });
    return this.share([key], making);
  }

  clear(): void {
    this.#kept?.clear();
  }
}
