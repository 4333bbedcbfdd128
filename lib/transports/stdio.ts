import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { Transform, type Readable, type Writable } from 'node:stream';
import { tooLong, type Dispatcher, type MessageCap, type Peer } from '../rpc/dispatcher.js';
import type { Body } from '../rpc/json.js';

/** What readline would take for a line end, and JSON that means the same. Only a line feed ends a message. */
const FALSE_LINE_ENDS: Record<string, string> = { '\r': ' ', '\u2028': '\\u2028', '\u2029': '\\u2029' };

const EDGE_CHARS = 200;

/** Prepares text for readline. Of a line longer than `maxLength` it passes only that much, and the end. */
function framing(maxLength: number): Transform {
  let length = 0;
  let end = '';
  return new Transform({
    decodeStrings: false,
    encoding: 'utf8',
    transform(chunk: string, _encoding, done) {
      const lines = chunk.replace(/[\r\u2028\u2029]/g, (char) => FALSE_LINE_ENDS[char]!).split('\n');
      let out = '';
      lines.forEach((line, i) => {
        if (i > 0) [out, length, end] = [`${out}${end}\n`, 0, ''];
        const room = Math.max(0, maxLength - length);
        out += line.slice(0, room);
        end = (end + line.slice(room)).slice(-EDGE_CHARS);
        length += line.length;
      });
      done(null, out);
    },
    flush: (done) => done(null, end),
  });
}

async function writeLine(output: Writable, body: Body): Promise<void> {
  const write = (text: string) => new Promise((written) => output.write(text, written));
  if (typeof body !== 'string') for (const piece of body) await write(piece);
  await write(typeof body === 'string' ? `${body}\n` : '\n');
}

/** Serves one message a line. It resolves once the input has ended and every reply is written, or nobody reads them. */
export async function serveStdio(
  dispatcher: Dispatcher,
  input: Readable,
  output: Writable,
  cap: MessageCap,
): Promise<void> {
  const peer: Peer = {};
  /** Replies are written one after another, since a long one takes several writes. */
  let sent = Promise.resolve();
  const pending = new Set<Promise<void>>();
  const lines = createInterface({ input: input.setEncoding('utf8').pipe(framing(cap.bytes)), terminal: false });

  async function answer(line: string): Promise<void> {
    const outcome =
      line.length > cap.bytes
        ? tooLong(cap, line.slice(0, EDGE_CHARS) + line.slice(-EDGE_CHARS))
        : await dispatcher.dispatch(line, peer);
    if (outcome.kind !== 'none') await (sent = sent.then(() => writeLine(output, outcome.body)));
  }

  lines.on('line', (line) => {
    if (!line.trim()) return;
    const answered = answer(line).finally(() => pending.delete(answered));
    pending.add(answered);
  });
  const drained = once(lines, 'close').then(() => Promise.all(pending));
  await Promise.race([drained, new Promise((broken) => output.on('error', broken))]);
}
