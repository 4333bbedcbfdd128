import { inputError, limitError } from '../../document/diagnostics.js';
import { LIMITS } from '../../limits.js';
import type { Open, OpenDocument, ReadContext } from '../adapter.js';
import { mailbox, openMessage, type Attachment, type Message } from '../mail/message.js';
import { pictureType } from '../shared/assets.js';
import { decodeCodePage, WESTERN } from '../shared/codepage.js';
import { openCompound, type Compound } from '../shared/compound.js';
import { HEADER_BYTES, Properties, storages } from './properties.js';
import { codePageOf, decompress, originOf, wrappedHtml } from './rtf.js';

/** Property ids, [MS-OXPROPS]. */
// oxfmt-ignore
const ID = {
  messageClass: 0x001a, subject: 0x0037, submitted: 0x0039, representingName: 0x0042, starts: 0x0060, ends: 0x0061,
  representingAddress: 0x0065, recipientType: 0x0c15, senderName: 0x0c1a, senderAddress: 0x0c1f, displayBcc: 0x0e02,
  displayCc: 0x0e03, displayTo: 0x0e04, delivered: 0x0e06, body: 0x1000, rtf: 0x1009, html: 0x1013, name: 0x3001,
  address: 0x3003, data: 0x3701, shortFileName: 0x3704, fileName: 0x3707, mimeType: 0x370e, contentId: 0x3712,
  smtpAddress: 0x39fe, internetCodePage: 0x3fde, codePage: 0x3ffd, senderSmtp: 0x5d01, representingSmtp: 0x5d02,
};
/** What a contact card has in place of a body. */
// oxfmt-ignore
const CARD = { Company: 0x3a16, 'Job title': 0x3a17, 'Work phone': 0x3a08, 'Home phone': 0x3a09, Mobile: 0x3a1c, Address: 0x3a15 };
const RECIPIENT = { to: 1, cc: 2, bcc: 3, mask: 0xf };
const UTF8 = 65001;
/** The Windows code page in which Outlook stores a message that travelled in another. */
// oxfmt-ignore
const STORED_AS = new Map([[20127, WESTERN], [28591, WESTERN], [28592, 1250], [20866, 1251], [50220, 932], [51932, 932], [UTF8, WESTERN]]);

export const open: Open = ({ bytes }, context) => openItem(openCompound(bytes), bytes, context, 0);

async function openItem(streams: Compound, file: Buffer, context: ReadContext, depth: number): Promise<OpenDocument> {
  if (depth > LIMITS.containerDepth) throw limitError('containerDepth', 'The nesting of attached messages');
  const item = new Properties(streams, depth ? HEADER_BYTES.embedded : HEADER_BYTES.file, WESTERN);
  if (!item.string(ID.messageClass, ID.subject, ID.body)) {
    throw inputError(
      'not_mail',
      'The file has no class, subject or body, so it is not an Outlook item.',
      'Save it again from Outlook.',
    );
  }
  const packed = item.binary(ID.rtf);
  const rtf = packed && decompress(packed);
  const warnOfBody = (): undefined => {
    context.warn('damaged', "The message's formatted body cannot be read, so its plain one is used.");
  };
  if (packed?.length && !rtf) warnOfBody();
  const travelled = item.integer(ID.internetCodePage) ?? WESTERN;
  item.codePage = item.integer(ID.codePage) || (rtf && codePageOf(rtf)) || (STORED_AS.get(travelled) ?? travelled);
  const attachments = storages(streams, '__attach').map((storage, i) =>
    attachmentOf(new Properties(storage, HEADER_BYTES.other, item.codePage), i, (inner, within) =>
      openItem(inner, file, within, depth + 1),
    ),
  );
  const origin = rtf && originOf(rtf);
  const message: Message = {
    subject: item.string(ID.subject),
    fields: fieldsOf(item),
    plain: item.string(ID.body),
    attachments,
  };
  if (rtf && origin === 'rtf') {
    message.rich = await context.openNested({ name: 'body.rtf', bytes: rtf }).catch(warnOfBody);
  } else message.html = rtf && origin === 'html' ? wrappedHtml(rtf) : htmlOf(item, travelled);
  return openMessage(message, file, context);
}

/** Outlook shows the RTF body where there is one, and this may be an older state of it. */
function htmlOf(item: Properties, codePage: number): string | undefined {
  const bytes = item.binary(ID.html);
  return bytes?.length ? decodeCodePage(bytes, codePage) : item.string(ID.html);
}

/** Exchange's own addresses, such as `/O=ORG/CN=NAME`, mean nothing outside it. */
const smtpAddress = (owner: Properties, ...ids: number[]) =>
  ids.map((id) => owner.string(id)).find((address) => address?.includes('@'));

function fieldsOf(item: Properties): Message['fields'] {
  const recipients = storages(item.streams, '__recip').map(
    (storage) => new Properties(storage, HEADER_BYTES.other, item.codePage),
  );
  const listed = (type: number, displayed: number) =>
    recipients
      .filter((recipient) => ((recipient.integer(ID.recipientType) ?? RECIPIENT.to) & RECIPIENT.mask) === type)
      .map((recipient) => mailbox(recipient.string(ID.name), smtpAddress(recipient, ID.smtpAddress, ID.address)))
      .join(', ') || item.string(displayed);
  const address = smtpAddress(item, ID.representingSmtp, ID.representingAddress, ID.senderSmtp, ID.senderAddress);
  return {
    From: mailbox(item.string(ID.representingName, ID.senderName), address),
    To: listed(RECIPIENT.to, ID.displayTo),
    Cc: listed(RECIPIENT.cc, ID.displayCc),
    Bcc: listed(RECIPIENT.bcc, ID.displayBcc),
    Date: item.time(ID.submitted) ?? item.time(ID.delivered),
    Starts: item.time(ID.starts),
    Ends: item.time(ID.ends),
    ...Object.fromEntries(Object.entries(CARD).map(([name, id]) => [name, item.string(id)])),
  };
}

type OpenEmbedded = (streams: Compound, context: ReadContext) => Promise<OpenDocument>;

function attachmentOf(source: Properties, index: number, openEmbedded: OpenEmbedded): Attachment {
  const name = source.string(ID.fileName, ID.shortFileName, ID.name) ?? `attachment-${index + 1}`;
  const embedded = source.object(ID.data);
  if (embedded) return { name, content: (context) => openEmbedded(embedded, context) };
  const bytes = source.binary(ID.data) ?? Buffer.alloc(0);
  const type = source.string(ID.mimeType);
  const isPicture = type?.startsWith('image/') || /\.(?:png|jpe?g|gif|bmp|webp)$/i.test(name);
  const addresses = [`cid:${source.string(ID.contentId) ?? name}`, name];
  return {
    name,
    size: bytes.length,
    // A signed message keeps its whole content, as MIME, in this one attachment.
    content: () => ({ name: type === 'multipart/signed' ? 'signed.eml' : name, bytes, contentType: type }),
    picture: isPicture
      ? { bytes, mimeType: type?.startsWith('image/') ? type : pictureType(name), addresses }
      : undefined,
  };
}
