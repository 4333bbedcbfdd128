/** The protocol's revisions: which one a request speaks, and what the stateless one asks of its envelope. */
import { isModernMetaParams } from '../generated/schemas.js';
import type { Message, Peer } from '../rpc/dispatcher.js';
import { ErrorCode, InvalidMessage } from '../rpc/errors.js';
import { firstProblem } from '../validation.js';

const MODERN_VERSION = '2026-07-28';
export const LEGACY_VERSIONS = ['2025-11-25', '2025-06-18', '2025-03-26', '2024-11-05'];
export const SUPPORTED_VERSIONS = [MODERN_VERSION, ...LEGACY_VERSIONS];
/** The last revision with batches, and the one that a client speaks if it does not say. */
export const BATCH_VERSION = '2025-03-26';
export const VERSION_HEADER = 'mcp-protocol-version';

const VERSION_KEY = 'io.modelcontextprotocol/protocolVersion';
const HEADER_MISMATCH = -32020;
const UNSUPPORTED_VERSION = -32022;
/** The parameter that the Mcp-Name header mirrors. */
const NAMED_BY = new Map([
  ['tools/call', 'name'],
  ['prompts/get', 'name'],
  ['resources/read', 'uri'],
]);

const field = (value: unknown, key: string): unknown => (value as Record<string, unknown> | null | undefined)?.[key];

/** The revision that answers the params of `initialize`. */
export const agreedVersion = (params: unknown): string =>
  LEGACY_VERSIONS.find((version) => version === field(params, 'protocolVersion')) ?? LEGACY_VERSIONS[0]!;

export function isModern({ method, params }: Message, peer: Peer): boolean {
  if (field(field(params, '_meta'), VERSION_KEY) !== undefined || method === 'server/discover') return true;
  const header = peer.header?.(VERSION_HEADER);
  return method !== 'initialize' && header !== undefined && !LEGACY_VERSIONS.includes(header);
}

export function checkModernEnvelope({ method, params }: Message, peer: Peer): void {
  const meta = field(params, '_meta');
  if (!isModernMetaParams(meta)) {
    throw new InvalidMessage(
      ErrorCode.invalidParams,
      `Invalid params: ${firstProblem(isModernMetaParams, 'params._meta')}.`,
    );
  }
  const requested = meta[VERSION_KEY];
  if (peer.header) {
    const mirrors: [string, unknown][] = [
      ['MCP-Protocol-Version', requested],
      ['Mcp-Method', method],
    ];
    const name = field(params, NAMED_BY.get(method) ?? '');
    if (typeof name === 'string') mirrors.push(['Mcp-Name', name]);
    for (const [header, expected] of mirrors) {
      if (decodeHeader(peer.header(header.toLowerCase())) === expected) continue;
      throw new InvalidMessage(
        HEADER_MISMATCH,
        `The ${header} header must be present and say ${JSON.stringify(expected)}, as the body does.`,
      );
    }
  }
  if (!SUPPORTED_VERSIONS.includes(requested)) {
    throw new InvalidMessage(UNSUPPORTED_VERSION, 'Unsupported protocol version.', {
      supported: SUPPORTED_VERSIONS,
      requested,
    });
  }
}

function decodeHeader(value: string | undefined): string | undefined {
  const encoded = /^=\?base64\?((?:[A-Za-z0-9+/]{4})*(?:[A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?)\?=$/.exec(
    value ?? '',
  )?.[1];
  return encoded === undefined ? value : Buffer.from(encoded, 'base64').toString();
}
