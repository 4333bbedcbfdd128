import PostalMime, { type Address, type Attachment as MimeAttachment, type Email } from 'postal-mime';
import { inputError, limitError } from '../../document/diagnostics.js';
import { LIMITS, type LimitName } from '../../limits.js';
import type { Open, OpenDocument, ReadContext } from '../adapter.js';
import { openPage } from '../html/page.js';
import { pageRuns } from '../html/runs.js';
import { mailbox, openMessage, Pictures, type Attachment, type Message } from '../mail/message.js';
import { decodeAs } from '../shared/text.js';

/** Extensions for attachments that come without a name. */
const EXTENSIONS = new Map([
  ['message/rfc822', 'eml'],
  ['text/calendar', 'ics'],
  ['text/html', 'html'],
  ['application/pgp-signature', 'asc'],
]);
const MAIL_HEADER = /^(?:from|to|subject|date|content-type)$/;
const ENCRYPTED = /^(?:multipart\/encrypted|application\/(?:x-)?pkcs7-mime)/i;

/** The limit behind each of postal-mime's refusals, and what is past it. */
const REFUSALS = new Map<unknown, [LimitName, string]>([
  ['EMAXNESTINGDEPTH', ['nestingDepth', "The nesting of the message's parts"]],
  ['EMAXPARTCOUNT', ['mailParts', "The number of the message's parts"]],
  ['EMAXHEADERSIZE', ['mailHeaderBytes', "The size of the message's headers"]],
]);

/** postal-mime's tree of parts, which alone has their `Content-Location` and charset. */
interface MimeNode {
  headers: Email['headers'];
  content?: ArrayBuffer;
  childNodes: MimeNode[];
}

export const open: Open = async ({ bytes }, context) => {
  const { email, nodes } = await parseMail(bytes);
  if (isCutShort(email, bytes)) {
    context.warn('truncated', 'The message ends before its last part does, so text or attachments may be missing.', {
      hint: 'Save it again from your mail program.',
    });
  }
  const byContent = new Map<unknown, MimeNode>(nodes.map((node) => [node.content, node]));
  const attachments = email.attachments.map((part, i) => attachmentOf(part, i, byContent.get(part.content)));
  const html = email.html && western(email.html);
  if (html && isSavedPage(email)) {
    const url = nodes.map((node) => headerOf(node, 'content-location')).find(Boolean);
    return savedPage(html, url, attachments, context);
  }
  if (!email.headers.some(({ key }) => MAIL_HEADER.test(key))) {
    throw inputError(
      'not_mail',
      'The file does not start with a mail header, such as From or Subject.',
      'Name its real format.',
    );
  }
  if (ENCRYPTED.test(headerOf(email, 'content-type') ?? '')) {
    context.warn('encrypted', "The message's body is sealed with S/MIME or PGP, so only its header is read.", {
      hint: 'Open it in your mail program and save it without encryption.',
    });
  }
  const [subject, plain] = [western(email.subject ?? ''), western(email.text ?? '')];
  return openMessage({ subject, fields: fieldsOf(email), html, plain, attachments }, bytes, context);
};

async function parseMail(bytes: Buffer): Promise<{ email: Email; nodes: MimeNode[] }> {
  const parser = new PostalMime({
    forceRfc822Attachments: true,
    maxNestingDepth: LIMITS.nestingDepth,
    maxPartCount: LIMITS.mailParts,
    maxHeadersSize: LIMITS.mailHeaderBytes,
  });
  const email = await parser.parse(bytes).catch(nameLimit);
  return { email, nodes: flatten((parser as unknown as { root: MimeNode }).root) };
}

function nameLimit(error: NodeJS.ErrnoException): never {
  const refusal = REFUSALS.get(error.code);
  throw refusal ? limitError(...refusal) : error;
}

/** Whether a message of several parts lacks the line that closes them. */
function isCutShort(email: Email, bytes: Buffer): boolean {
  const [, boundary] = /^multipart\/.*\bboundary="?([^";]*[^";\s])/is.exec(headerOf(email, 'content-type') ?? '') ?? [];
  return boundary !== undefined && bytes.lastIndexOf(`--${boundary}--`) < 0;
}

/** Node 20 decodes windows-1252 as Latin-1, which leaves control characters for its quotes and dashes. */
const western = (decoded: string) =>
  decoded.replace(/[\x80-\x9f]+/g, (controls) => decodeAs(Buffer.from(controls, 'latin1'), 'windows-1252'));

const flatten = (node: MimeNode): MimeNode[] => [node, ...node.childNodes.flatMap(flatten)];

const headerOf = (node: Pick<MimeNode, 'headers'> | undefined, name: string) =>
  node?.headers.find(({ key }) => key === name)?.value;

const fieldsOf = (email: Email): Message['fields'] => ({
  From: addresses(email.from && [email.from]),
  'Reply-To': addresses(email.replyTo),
  To: addresses(email.to),
  Cc: addresses(email.cc),
  Bcc: addresses(email.bcc),
  Date: email.date?.replace('.000Z', 'Z'),
});

function addresses(list: Address[] = []): string {
  const each = list.map(({ name, address, group }) =>
    group?.length ? `${name}: ${addresses(group)}` : mailbox(name, address),
  );
  return western(each.join(', '));
}

function attachmentOf(part: MimeAttachment, index: number, node: MimeNode | undefined): Attachment {
  const { filename, mimeType, contentId } = part;
  const bytes = Buffer.from(part.content as ArrayBuffer);
  const extension =
    EXTENSIONS.get(mimeType) ??
    /^image\/([a-z]+)/.exec(mimeType)?.[1] ??
    (/^(?:text|message)\//.test(mimeType) ? 'txt' : 'bin');
  const name = western(filename ?? `attachment-${index + 1}.${extension}`);
  const places = [contentId && `cid:${contentId.replace(/^<|>$/g, '')}`, headerOf(node, 'content-location')];
  return {
    name,
    size: bytes.length,
    content: () => ({ name, bytes, contentType: headerOf(node, 'content-type') ?? mimeType }),
    picture: mimeType.startsWith('image/')
      ? { bytes, mimeType, addresses: places.filter((place): place is string => !!place) }
      : undefined,
  };
}

/** MHTML: a web page and its pictures, sent to nobody and by no mailbox. */
const isSavedPage = (email: Email) =>
  !email.to &&
  !email.from?.address?.includes('@') &&
  /^multipart\/related/i.test(headerOf(email, 'content-type') ?? '');

function savedPage(
  html: string,
  url: string | undefined,
  resources: Attachment[],
  { options }: ReadContext,
): OpenDocument {
  const pictures = new Pictures(resources);
  const page = openPage(html, { url, leaveOut: options.wholePage ? 'nothing' : 'furniture', attached: pictures.url });
  return {
    info: { title: page.title, metadata: page.metadata, parts: [{}] },
    read: (_, context) => pageRuns(page.blocks(context)),
    asset: (name) => pictures.read(name) ?? page.asset(name),
  };
}
