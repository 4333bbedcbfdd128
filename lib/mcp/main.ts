/** The moonbitmark-mcp program. */
import type { AddressInfo } from 'node:net';
import { parseArgs } from 'node:util';
import { ConversionError, describe, messageOf } from '../document/diagnostics.js';
import { VERSION } from '../generated/version.js';
import { Dispatcher } from '../rpc/dispatcher.js';
import { McpServer } from './server.js';
import { Environment, variable } from './settings.js';

const HELP = `Usage: moonbitmark-mcp [options]

Serves documents as Markdown over MCP, on stdio unless --http is given.

  --root DIR    Allow reading files under DIR; repeatable (default: the working directory)
  --http        Serve POST /mcp and GET /healthz instead of stdio
  --host HOST   With --http: a loopback address (default: 127.0.0.1)
  --port PORT   With --http: the port, or 0 for a free one (default: 8765)
  --verbose     Log each request to stderr
  -h, --help    Show this help
  --version     Show the version

Environment, each with the prefix MOONBITMARK_MCP_ (see docs/configuration.md):
  ALLOWED_ROOTS ALLOW_HTTP ALLOW_PRIVATE_URLS ENABLE_OCR MAX_OUTPUT_CHARS
  MAX_UPLOAD_BYTES UPLOAD_DIR HTTP_ALLOW_NONLOCAL
`;

const OPTIONS = {
  root: { type: 'string', multiple: true },
  http: { type: 'boolean' },
  host: { type: 'string' },
  port: { type: 'string' },
  verbose: { type: 'boolean' },
  help: { type: 'boolean', short: 'h' },
  version: { type: 'boolean' },
} as const;

const HIGHEST_PORT = 65_535;
/** How long requests under way get to finish after a signal. */
const SHUTDOWN_MS = 2000;

const say = (line: string) => process.stderr.write(`moonbitmark-mcp: ${line}\n`);

const signalled = () =>
  new Promise((resolve) => process.once('SIGINT', resolve).once('SIGTERM', resolve).once('SIGHUP', resolve));

async function runHttp(
  dispatcher: Dispatcher,
  environment: Environment,
  host = '127.0.0.1',
  port = '8765',
): Promise<void> {
  const [{ serveHttp }, { isLoopback }] = await Promise.all([
    import('../transports/http.js'),
    import('../transports/loopback.js'),
  ]);
  if (!/^\d+$/.test(port) || Number(port) > HIGHEST_PORT) {
    throw new Error(`--port must be a number from 0 to ${HIGHEST_PORT}.`);
  }
  if (!isLoopback(host) && !environment.flag('HTTP_ALLOW_NONLOCAL', false)) {
    throw new Error(
      `${host} is not a loopback address, and the server has no authentication. Set ${variable('HTTP_ALLOW_NONLOCAL')}=1 to bind it anyway.`,
    );
  }
  const stop = signalled();
  const server = await serveHttp(dispatcher, {
    host,
    port: Number(port),
    cap: environment.messageCap(),
  }).catch((error: unknown) => {
    throw new Error(`${messageOf(error)}. Choose another --port or --host.`);
  });
  const bound = server.address() as AddressInfo;
  say(`listening on http://${bound.family === 'IPv6' ? `[${bound.address}]` : bound.address}:${bound.port}/mcp`);
  await stop;
  setTimeout(() => server.closeAllConnections(), SHUTDOWN_MS).unref();
  await new Promise((closed) => server.close(closed));
}

async function runStdio(dispatcher: Dispatcher, environment: Environment): Promise<void> {
  const { serveStdio } = await import('../transports/stdio.js');
  await Promise.race([signalled(), serveStdio(dispatcher, process.stdin, process.stdout, environment.messageCap())]);
}

/** Resolves with the exit status once the server has stopped. */
export async function main(args: string[]): Promise<number> {
  try {
    const { values } = parseArgs({ args, options: OPTIONS });
    if (values.help || values.version) {
      await new Promise((written) => process.stdout.write(values.help ? HELP : `${VERSION}\n`, written));
      return 0;
    }
    if (!values.http && (values.host ?? values.port) !== undefined) throw new Error('--host and --port need --http.');
    const environment = new Environment(process.env, values.root);
    const server = new McpServer(environment);
    const dispatcher = new Dispatcher(server, (line, isFault) => (isFault || values.verbose) && say(line));
    await (values.http
      ? runHttp(dispatcher, environment, values.host, values.port)
      : runStdio(dispatcher, environment));
    await server.close();
    return 0;
  } catch (error) {
    const isUsage = (error as NodeJS.ErrnoException).code?.startsWith('ERR_PARSE_ARGS');
    say(error instanceof ConversionError ? describe(error) : messageOf(error) + (isUsage ? '. See --help.' : ''));
    return isUsage ? 2 : 1;
  }
}
