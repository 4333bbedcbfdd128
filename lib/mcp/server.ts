import type { Engine } from '../engine/engine.js';
import { isCancelledParams } from '../generated/schemas.js';
import type { Id, Message, Peer, RequestContext, Service } from '../rpc/dispatcher.js';
import { ErrorCode, InvalidMessage, RpcError } from '../rpc/errors.js';
import {
  agreedVersion,
  BATCH_VERSION,
  checkModernEnvelope,
  isModern,
  LEGACY_VERSIONS,
  VERSION_HEADER,
} from './eras.js';
import { discover, initialize, ping, SERVER_INFO } from './methods/lifecycle.js';
import type { Method } from './methods/method.js';
import { getPrompt, listPrompts } from './methods/prompts.js';
import { listResources, listResourceTemplates, readResource } from './methods/resources.js';
import { callTool, listTools } from './methods/tools.js';
import type { Environment } from './settings.js';

const SHARED: [string, Method][] = [
  ['tools/list', listTools],
  ['tools/call', callTool],
  ['resources/list', listResources],
  ['resources/templates/list', listResourceTemplates],
  ['resources/read', readResource],
  ['prompts/list', listPrompts],
  ['prompts/get', getPrompt],
];
const LEGACY = new Map([...SHARED, ['initialize', initialize], ['ping', ping]]);
const MODERN = new Map([...SHARED, ['server/discover', discover]]);

/** Long enough for a client's opening requests to be answered before workers take the cores. */
const WARM_UP_DELAY_MS = 50;

/** MCP on top of JSON-RPC: routes each request, in the revision that it speaks, to its method. */
export class McpServer implements Service {
  readonly #environment: Environment;
  /** The revision that a connection agreed on. */
  readonly #agreed = new WeakMap<Peer, string>();
  #engine: Promise<Engine> | undefined;
  #warmUp: NodeJS.Timeout | undefined;

  constructor(environment: Environment) {
    this.#environment = environment;
  }

  async request(message: Message, { peer, inBatch, signal, abort }: RequestContext): Promise<object> {
    const modern = isModern(message, peer);
    if (modern) {
      if (inBatch) {
        throw new InvalidMessage(ErrorCode.invalidRequest, 'Invalid request: this protocol version has no batches.');
      }
      checkModernEnvelope(message, peer);
      peer.gone?.addEventListener('abort', abort);
    }
    const handle = (modern ? MODERN : LEGACY).get(message.method);
    if (!handle) throw new RpcError(ErrorCode.methodNotFound, `Method not found: ${JSON.stringify(message.method)}.`);
    this.#warmUp ??= setTimeout(() => void this.#settleIn(), WARM_UP_DELAY_MS).unref();
    // Noted before any await, since the next line may already be waiting.
    if (handle === initialize) this.#agreed.set(peer, agreedVersion(message.params));
    const result = await handle(message.params ?? {}, {
      environment: this.#environment,
      engine: () => this.#loadEngine(),
      modern,
      signal,
    });
    return modern
      ? { ...result, resultType: 'complete', _meta: { 'io.modelcontextprotocol/serverInfo': SERVER_INFO } }
      : result;
  }

  notify({ method, params }: Message, cancel: (id: Id) => void): void {
    if (method === 'notifications/cancelled' && isCancelledParams(params)) cancel(params.requestId);
  }

  allowsBatch(peer: Peer): boolean {
    const version = peer.header?.(VERSION_HEADER) ?? this.#agreed.get(peer) ?? BATCH_VERSION;
    return LEGACY_VERSIONS.includes(version) && version <= BATCH_VERSION;
  }

  async close(): Promise<void> {
    clearTimeout(this.#warmUp);
    (await this.#engine)?.close();
  }

  /** What is worth doing once the first replies are out. */
  async #settleIn(): Promise<void> {
    (await this.#loadEngine()).pool.warm();
    const { UploadStore } = await import('./uploads.js');
    // A store that cannot be swept fails the next upload, which says why.
    await new UploadStore(this.#environment.uploadDir()).sweep().catch(() => undefined);
  }

  #loadEngine(): Promise<Engine> {
    return (this.#engine ??= import('../engine/engine.js').then(({ Engine }) => new Engine()));
  }
}
