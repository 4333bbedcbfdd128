import { oneLine } from '../document/excerpt.js';

/** Work that ends sooner shows no progress. */
const QUIET_MS = 500;
const REDRAW_MS = 100;
const CLEAR_LINE = '\r\x1b[K';
const DEFAULT_COLUMNS = 80;

/** Messages on stderr, under which a terminal also shows one line of progress. */
export class Terminal {
  #status = '';
  #drawn = false;
  readonly #timer: NodeJS.Timeout | undefined;

  constructor(readonly stream: NodeJS.WriteStream) {
    const began = performance.now();
    if (stream.isTTY) {
      this.#timer = setInterval(() => performance.now() - began > QUIET_MS && this.#draw(), REDRAW_MS).unref();
    }
  }

  say(message: string): void {
    this.clear();
    this.stream.write(`moonbitmark: ${oneLine(message)}\n`);
  }

  progress(status: string): void {
    this.#status = status;
  }

  /** Takes the progress line away, so that other output does not run into it. */
  clear(): void {
    if (this.#drawn) this.stream.write(CLEAR_LINE);
    this.#drawn = false;
  }

  close(): void {
    clearInterval(this.#timer);
    this.clear();
  }

  #draw(): void {
    this.#drawn = true;
    this.stream.write(CLEAR_LINE + oneLine(this.#status).slice(0, (this.stream.columns || DEFAULT_COLUMNS) - 1));
  }
}
