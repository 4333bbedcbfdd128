import { once } from 'node:events';
import {
  createServer,
  type IncomingMessage,
  type OutgoingHttpHeaders,
  type Server,
  type ServerResponse,
} from 'node:http';
import { Readable } from 'node:stream';
import { tooLong, type Dispatcher, type MessageCap } from '../rpc/dispatcher.js';
import type { Body } from '../rpc/json.js';
import { isLocalOrigin, isLoopback } from './loopback.js';

export interface HttpOptions {
  host: string;
  port: number;
  cap: MessageCap;
}

const METHODS: Record<string, string[] | undefined> = { '/mcp': ['POST'], '/healthz': ['GET', 'HEAD'] };

function send(response: ServerResponse, status: number, body: Body, headers?: OutgoingHttpHeaders): void {
  const isWhole = typeof body === 'string';
  response.writeHead(status, {
    'content-type': 'application/json',
    ...(isWhole && { 'content-length': Buffer.byteLength(body) }),
    ...headers,
  });
  if (isWhole) response.end(body);
  else Readable.from(body).pipe(response);
}

const refuse = (response: ServerResponse, status: number, error: string, headers?: OutgoingHttpHeaders) =>
  send(response, status, JSON.stringify({ error }), headers);

/** The body, or undefined as soon as it is known to be too long. The rest is then discarded as it comes. */
function readBody(request: IncomingMessage, maxBytes: number): Promise<string | undefined> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let left = Number(request.headers['content-length']) > maxBytes ? -1 : maxBytes;
    if (left < 0) resolve(undefined);
    request.on('data', (chunk: Buffer) => {
      left -= chunk.length;
      if (left >= 0) chunks.push(chunk);
      else resolve(undefined);
    });
    request.on('end', () => resolve(Buffer.concat(chunks).toString()));
    request.on('error', reject);
  });
}

async function handle(
  request: IncomingMessage,
  response: ServerResponse,
  dispatcher: Dispatcher,
  options: HttpOptions,
): Promise<void> {
  const { origin, host } = request.headers;
  if (origin !== undefined && !isLocalOrigin(origin)) {
    return refuse(response, 403, 'Requests from that Origin are forbidden.');
  }
  if (isLoopback(options.host) && host !== undefined && !isLocalOrigin(`http://${host}`)) {
    return refuse(response, 403, 'The Host header must name this machine.');
  }
  const path = request.url!.replace(/\?.*/s, '');
  const allowed = path.startsWith('/') ? METHODS[path] : undefined;
  if (!allowed) return refuse(response, 404, 'Not found. MCP is at POST /mcp.');
  if (!allowed.includes(request.method!)) return refuse(response, 405, `Use ${allowed[0]}.`, { allow: allowed[0] });
  if (path === '/healthz') return send(response, 200, '{"status":"ok"}');

  const text = await readBody(request, options.cap.bytes);
  if (text === undefined) return send(response, 413, tooLong(options.cap).body);
  const gone = new AbortController();
  response.on('close', () => response.writableEnded || gone.abort());
  const outcome = await dispatcher.dispatch(text, {
    header: (name) => request.headers[name]?.toString(),
    gone: gone.signal,
  });
  if (outcome.kind === 'none') response.writeHead(204).end();
  else send(response, outcome.kind === 'reply' ? 200 : 400, outcome.body);
}

/** Resolves once it listens. */
export async function serveHttp(dispatcher: Dispatcher, options: HttpOptions): Promise<Server> {
  const server = createServer((request, response) => {
    // Only a connection that broke while the body came can reject here.
    handle(request, response, dispatcher, options).catch(() => response.destroy());
  });
  await once(server.listen(options.port, options.host.replace(/^\[|\]$/g, '')), 'listening');
  return server;
}
