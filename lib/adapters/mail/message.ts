/** A message, whichever format it was saved in, as a document: its header and body, and then each attachment. */
import { assetUrl, heading, paragraph, text, type Block, type Inline } from '../../document/tree.js';
import type { OpenDocument, Picture, ReadContext } from '../adapter.js';
import { openPage, type Page } from '../html/page.js';
import { pageRuns } from '../html/runs.js';
import { demote, Members, runsOf, type Member } from '../shared/members.js';
import { quotingRuns } from './quoting.js';

export interface Attachment extends Member {
  /** A picture that the body may show, with the addresses by which it would. */
  picture?: Picture & { addresses: string[] };
}

export interface Message {
  subject?: string;
  /** Shown in this order, under these names. */
  fields: Record<string, string | undefined>;
  html?: string;
  /** A formatted body that is not HTML. */
  rich?: OpenDocument;
  plain?: string;
  attachments: Attachment[];
}

const SIGNATURE = /^(?:smime\.p7s|signature\.asc)$/i;
const SOURCE = /(?<=\bsrc=["']?)[^"'\s<>]+/gi;

export const mailbox = (name: string | undefined, address: string | undefined): string =>
  name && address && name !== address ? `${name} (${address})` : name || address || '';

/** The pictures among some attachments, as assets. */
export class Pictures {
  readonly #urls = new Map<string, string>();
  readonly #named = new Map<string, Picture>();

  constructor(attachments: Attachment[]) {
    for (const { picture } of attachments) {
      if (!picture) continue;
      const name = `picture-${this.#named.size + 1}.${/\/([a-z]+)/.exec(picture.mimeType)?.[1] ?? 'bin'}`;
      this.#named.set(name, { bytes: picture.bytes, mimeType: picture.mimeType });
      for (const address of picture.addresses) this.#urls.set(address, assetUrl(name));
    }
  }

  readonly url = (address: string) => this.#urls.get(address);
  readonly read = (name: string) => this.#named.get(name);
}

/** `container` is the bytes of the file that the message is in. */
export function openMessage(message: Message, container: Buffer, context: ReadContext): OpenDocument {
  const { subject, fields, html, rich, attachments } = message;
  const shown = new Set(html?.match(SOURCE));
  const isInline = ({ picture }: Attachment) => picture?.addresses.some((address) => shown.has(address));
  const files = attachments.filter((attachment) => !isInline(attachment) && !SIGNATURE.test(attachment.name));
  const pictures = new Pictures(attachments.filter(isInline));
  const members = new Members(container, files, 2, context);
  const page = html
    ? openPage(html, { leaveOut: context.options.wholePage ? 'nothing' : 'hidden', attached: pictures.url })
    : undefined;
  const listed = { ...fields, Attachments: attachments.map(({ name }) => name).join(', ') };
  const title = subject || '(no subject)';
  const metadata = Object.entries({ author: fields.From, to: fields.To, created: fields.Date });
  return {
    info: {
      title: subject || undefined,
      metadata: Object.fromEntries(metadata.filter((entry): entry is [string, string] => !!entry[1])),
      unit: files.length > 0 ? 'member' : undefined,
      parts: [{}, ...members.parts],
    },
    async *read(part, partContext) {
      if (part > 0) return yield* members.read(part - 1, partContext);
      yield [
        heading(1, title, subject ? `the message's subject, "${subject}"` : 'the message has no subject'),
        header(listed),
      ];
      for await (const run of bodyRuns(message, page, partContext)) yield demote(run, 1);
    },
    outline: () => [{ title, level: 1, part: 0 }, ...members.outline(1)],
    asset: async (name) =>
      pictures.read(name) ?? page?.asset(name) ?? (await members.asset(name)) ?? rich?.asset?.(name),
    close: () => rich?.close?.(),
  };
}

function header(fields: Message['fields']): Block {
  const lines = Object.entries(fields).flatMap(([name, value]): Inline[] =>
    value ? [{ type: 'break' }, text(`${name}:`, { bold: true }), text(` ${value}`)] : [],
  );
  return paragraph(lines.slice(1));
}

/** The richest body that has any content. */
function bodyRuns({ rich, plain = '' }: Message, page: Page | undefined, context: ReadContext) {
  const blocks = page?.blocks(context) ?? [];
  if (blocks.length > 0) return pageRuns(blocks);
  return rich ? runsOf(rich, 0, context) : quotingRuns(plain);
}
