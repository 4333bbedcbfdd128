import { isMessage, type Message } from '../generated/schemas.js';
import { LIMITS } from '../limits.js';
import { firstProblem } from '../validation.js';
import { ErrorCode, InvalidMessage, RpcError } from './errors.js';
import { piecesOf, toJson, type Body } from './json.js';

export type { Message };
export type Id = string | number;

/** What a transport knows about where a message came from. */
export interface Peer {
  /** Reads a header, on transports that have them. These have no connection that outlasts the message. */
  header?: (name: string) => string | undefined;
  /** Aborted when the sender stops waiting. */
  gone?: AbortSignal;
}

export interface RequestContext {
  peer: Peer;
  inBatch: boolean;
  signal: AbortSignal;
  /** Stops this request. It then gets no reply. */
  abort: () => void;
}

/** The methods behind a dispatcher. */
export interface Service {
  request(message: Message, context: RequestContext): Promise<object>;
  /** `cancel` stops a request that came over the same connection. */
  notify(message: Message, cancel: (id: Id) => void): void;
  allowsBatch(peer: Peer): boolean;
}

export type Outcome = { kind: 'reply' | 'invalid'; body: Body } | { kind: 'none' };

const NONE: Outcome = { kind: 'none' };

export function failure(id: Id | null, error: RpcError): Outcome & { body: string } {
  const { code, message, data } = error;
  const body = JSON.stringify({ jsonrpc: '2.0', id, error: { code, message, data } });
  return { kind: error instanceof InvalidMessage ? 'invalid' : 'reply', body };
}

const invalid = (id: Id | null, problem: string) =>
  failure(id, new InvalidMessage(ErrorCode.invalidRequest, `Invalid request: ${problem}.`));

/** JSON-RPC 2.0: text in, text out. Requests run concurrently. */
export class Dispatcher {
  readonly #service: Service;
  readonly #log: (line: string, isFault: boolean) => void;
  readonly #pending = new Set<{ id: Id; peer: Peer; controller: AbortController }>();

  constructor(service: Service, log: (line: string, isFault: boolean) => void) {
    this.#service = service;
    this.#log = log;
  }

  async dispatch(text: string, peer: Peer): Promise<Outcome> {
    let value: unknown;
    try {
      value = JSON.parse(text.replace(/^\ufeff/, ''));
    } catch (error) {
      return failure(null, new InvalidMessage(ErrorCode.parse, `Parse error: ${(error as Error).message}`));
    }
    return Array.isArray(value) ? this.#batch(value, peer) : this.#single(value, peer, false);
  }

  async #batch(values: unknown[], peer: Peer): Promise<Outcome> {
    if (!this.#service.allowsBatch(peer)) return invalid(null, 'this protocol version has no batches');
    if (values.length === 0) return invalid(null, 'the batch is empty');
    if (values.length > LIMITS.pendingRequests) {
      return invalid(null, `the batch is over the pendingRequests limit of ${LIMITS.pendingRequests}`);
    }
    const outcomes = await Promise.all(values.map((value) => this.#single(value, peer, true)));
    const replies = outcomes.filter((outcome) => outcome.kind !== 'none');
    if (replies.length === 0) return NONE;
    const kind = outcomes.every((outcome) => outcome.kind === 'invalid') ? 'invalid' : 'reply';
    return { kind, body: `[${replies.map(({ body }) => [...piecesOf(body)].join('')).join()}]` };
  }

  async #single(value: unknown, peer: Peer, inBatch: boolean): Promise<Outcome> {
    if (!isMessage(value)) {
      const id = (value as { id?: unknown } | null)?.id;
      return invalid(typeof id === 'string' || typeof id === 'number' ? id : null, firstProblem(isMessage, 'message'));
    }
    if (value.id !== undefined) return this.#request(value, value.id, peer, inBatch);
    this.#service.notify(value, (id) => {
      for (const pending of this.#pending) if (pending.id === id && pending.peer === peer) pending.controller.abort();
    });
    return NONE;
  }

  async #request(message: Message, id: Id, peer: Peer, inBatch: boolean): Promise<Outcome> {
    if (this.#pending.size >= LIMITS.pendingRequests) {
      const text = `The server is at its pendingRequests limit of ${LIMITS.pendingRequests}. Try again when some have ended.`;
      return failure(id, new RpcError(ErrorCode.busy, text));
    }
    const controller = new AbortController();
    const { signal } = controller;
    const pending = { id, peer, controller };
    const began = performance.now();
    this.#pending.add(pending);
    try {
      const result = await this.#service.request(message, { peer, inBatch, signal, abort: () => controller.abort() });
      return signal.aborted ? NONE : { kind: 'reply', body: toJson({ jsonrpc: '2.0', id, result }) };
    } catch (error) {
      if (signal.aborted) return NONE;
      if (error instanceof RpcError) return failure(id, error);
      this.#log(`${message.method} failed: ${error instanceof Error ? error.stack : String(error)}`, true);
      return failure(id, new RpcError(ErrorCode.internal, "Internal error. The server's stderr has the details."));
    } finally {
      this.#pending.delete(pending);
      this.#log(
        `${JSON.stringify(message.method)} ${JSON.stringify(id)} took ${Math.round(performance.now() - began)} ms`,
        false,
      );
    }
  }
}

/** The longest message that a transport takes, and what to do about a longer one. */
export interface MessageCap {
  bytes: number;
  hint: string;
}

const ID = String.raw`"id"\s*:\s*(-?\d+|"[\w .:-]*")`;
const VERSION = String.raw`"jsonrpc"\s*:\s*"2\.0"`;
const ID_AT_AN_EDGE = new RegExp(String.raw`^\s*\{\s*(?:${VERSION}\s*,\s*)?${ID}|${ID}\s*(?:,\s*${VERSION}\s*)?\}\s*$`);

/** The refusal of a message that is not parsed. Its `edges` may still show its id, without which a client would wait. */
export function tooLong({ bytes, hint }: MessageCap, edges = ''): Outcome & { body: string } {
  const [, first, last] = ID_AT_AN_EDGE.exec(edges) ?? [];
  const id = first ?? last;
  const problem = `Invalid request: the message is over the limit of ${bytes} bytes. ${hint}`;
  return failure(
    id === undefined ? null : id.startsWith('"') ? id.slice(1, -1) : Number(id),
    new InvalidMessage(ErrorCode.invalidRequest, problem),
  );
}
