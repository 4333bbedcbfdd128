import { lookup, type LookupAddress } from 'node:dns';
import { once } from 'node:events';
import { get as httpGet, type IncomingMessage } from 'node:http';
import { get as httpsGet } from 'node:https';
import { isIP, type LookupFunction } from 'node:net';
import { posix } from 'node:path';
import { unescape } from 'node:querystring';
import { pipeline, type Readable } from 'node:stream';
import { createBrotliDecompress, createUnzip } from 'node:zlib';
import ipaddr from 'ipaddr.js';
import type { Input } from '../adapters/adapter.js';
import { ConversionError, inputError, limitError, messageOf } from '../document/diagnostics.js';
import { LIMITS } from '../limits.js';
import { isWebUrl } from './source.js';

export interface FetchOptions {
  /** Permits loopback, private and link-local addresses. */
  allowPrivate: boolean;
  signal?: AbortSignal;
  maxBytes?: number;
  timeoutMs?: number;
  /** Which addresses are public. */
  isPublic?: (address: string) => boolean;
}

const WHOLE_BODY = new Set([200, 203]);
const REDIRECTS = new Set([301, 302, 303, 307, 308]);
const HEADERS = { 'user-agent': 'moonbitmark', accept: '*/*', 'accept-encoding': 'gzip, deflate, br' };

/** Whether an IP address is an ordinary one on the internet. IPv4 inside IPv6 is judged as IPv4. */
export function isPublicAddress(address: string): boolean {
  const parsed = ipaddr.process(address);
  // All global IPv6 addresses lie in 2000::/3.
  return parsed.range() === 'unicast' && (parsed.kind() === 'ipv4' || parsed.match(ipaddr.parseCIDR('2000::/3')));
}

/** Downloads a document under the size and time limits. Every address connected to is checked, after redirects too. */
export async function fetchDocument(uri: string, options: FetchOptions): Promise<Input> {
  const timeout = AbortSignal.timeout(options.timeoutMs ?? LIMITS.fetchMs);
  const signal = options.signal ? AbortSignal.any([timeout, options.signal]) : timeout;
  try {
    let url = new URL(uri);
    for (let hops = 0; hops <= LIMITS.redirects; hops++) {
      const response = await request(url, signal, options);
      const { statusCode = 0, statusMessage, headers } = response;
      if (WHOLE_BODY.has(statusCode)) {
        const bytes = await readBody(response, options.maxBytes ?? LIMITS.fileBytes);
        url.username = url.password = '';
        return {
          bytes,
          name: nameOf(url, headers['content-disposition']),
          contentType: headers['content-type'],
          url: url.href,
        };
      }
      response.destroy();
      if (!REDIRECTS.has(statusCode) || !headers.location) {
        throw new Error(`the server answered ${statusCode} ${statusMessage}`);
      }
      url = new URL(headers.location, url);
      if (!isWebUrl(url.href)) throw new Error(`it redirects to a ${url.protocol} URL`);
    }
    throw limitError('redirects', 'The number of redirects', 'Give the final URL.');
  } catch (error) {
    options.signal?.throwIfAborted();
    if (error instanceof ConversionError) throw error;
    if (timeout.aborted) {
      throw limitError('fetchMs', 'The time to download the document', 'Download it first, and give its path.');
    }
    throw inputError('fetch_failed', `${uri} could not be fetched: ${messageOf(error)}.`, 'Check the URL.');
  }
}

async function request(
  url: URL,
  signal: AbortSignal,
  { allowPrivate, isPublic = isPublicAddress }: FetchOptions,
): Promise<IncomingMessage> {
  const refusal = (addresses: string[]) =>
    allowPrivate || addresses.every(isPublic)
      ? null
      : inputError('private_address', `${url.host} is a loopback, private or link-local address.`);
  // The socket gets the very addresses that were checked, so a name cannot resolve differently the second time.
  const checkedLookup: LookupFunction = (host, lookupOptions, done) =>
    lookup(host, lookupOptions, (error, found: string | LookupAddress[], family) => {
      const addresses = error ? [] : typeof found === 'string' ? [found] : found.map(({ address }) => address);
      done(error ?? refusal(addresses), found, family);
    });
  const literal = url.hostname.replace(/^\[|\]$/g, '');
  const refused = isIP(literal) ? refusal([literal]) : null;
  if (refused) throw refused;
  const get = url.protocol === 'https:' ? httpsGet : httpGet;
  const outgoing = get(url, { headers: HEADERS, agent: false, lookup: checkedLookup, signal });
  const [response] = (await once(outgoing, 'response')) as [IncomingMessage];
  // From here on a failure also ends the response, which is where it is handled.
  outgoing.on('error', () => undefined);
  return response;
}

async function readBody(response: IncomingMessage, maxBytes: number): Promise<Buffer> {
  const coding = response.headers['content-encoding']?.toLowerCase() ?? '';
  const decoder = coding === 'br' ? createBrotliDecompress() : /gzip|deflate/.test(coding) ? createUnzip() : undefined;
  const body: Readable = decoder ? pipeline(response, decoder, () => undefined) : response;
  const tooLarge = () => limitError('fileBytes', 'The size of the download');
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    if (Number(response.headers['content-length']) > maxBytes) throw tooLarge();
    for await (const chunk of body as AsyncIterable<Buffer>) {
      if ((size += chunk.length) > maxBytes) throw tooLarge();
      chunks.push(chunk);
    }
  } finally {
    response.destroy();
  }
  return Buffer.concat(chunks);
}

function nameOf(url: URL, disposition = ''): string {
  const offered = /filename\*?=(?:utf-8''|")?([^";]+)/i.exec(disposition)?.[1];
  return posix.basename(unescape(offered ?? url.pathname).replaceAll('\\', '/'));
}
