import { inputError } from '../../document/diagnostics.js';
import { oneLine } from '../../document/excerpt.js';
import type { UploadDocumentArguments as Arguments } from '../../generated/schemas.js';
import { exactlyOne } from '../arguments.js';
import { variable, type Settings } from '../settings.js';
import type { Tool } from '../tool.js';
import { UploadStore } from '../uploads.js';

const NAME_CHARS = 255;

function decodeBase64(text: string): Buffer {
  const digits = text.replace(/\s+/g, '').replace(/={1,2}$/, '');
  if (!/[^\w+/-]/.test(digits) && digits.length % 4 !== 1) return Buffer.from(digits, 'base64');
  throw inputError(
    'bad_argument',
    'data_base64: it is not valid base64.',
    'Give the bytes in base64, with no data: prefix.',
  );
}

/** The bytes of an upload, and its name without any folder. */
export function decodeUpload(args: Arguments, { maxUploadBytes }: Settings): { bytes: Buffer; name: string } {
  exactlyOne(args, 'data_base64', 'data_bytes');
  const name = oneLine(args.filename.split(/[/\\]/).at(-1)!);
  if (/^\.{0,2}$/.test(name) || name.length > NAME_CHARS) {
    throw inputError(
      'bad_argument',
      'filename: it does not end in the name of a file.',
      `Give one such as report.pdf, of at most ${NAME_CHARS} characters.`,
    );
  }
  if ((args.mime_type?.length ?? 0) > NAME_CHARS) {
    throw inputError('bad_argument', 'mime_type: it is too long.', 'Give one such as text/csv.');
  }
  const bytes = args.data_bytes ? Buffer.from(args.data_bytes) : decodeBase64(args.data_base64!);
  if (bytes.length === 0) {
    throw inputError('empty_file', `${name} is empty (0 bytes).`, 'Send its content in data_base64.');
  }
  if (bytes.length > maxUploadBytes) {
    const message = `The upload has ${bytes.length} bytes, over the ${variable('MAX_UPLOAD_BYTES')} limit of ${maxUploadBytes}.`;
    throw inputError('upload_too_large', message, 'Raise the variable and restart the server, or give a path instead.');
  }
  return { bytes, name };
}

export const run: Tool<Arguments> = async (args, { settings }) => {
  const { bytes, name } = decodeUpload(args, settings);
  const { uri, mime_type, expires_at } = await new UploadStore(settings.uploadDir).put(bytes, name, args.mime_type);
  return {
    metadata: { resource_uri: uri, source_filename: name, mime_type, expires_at },
    diagnostics: {
      stored: true,
      next_step: 'Pass resource_uri to inspect_document, search_document or convert_to_markdown within 24 hours.',
    },
    stats: { uploaded_bytes: bytes.length, max_upload_bytes: settings.maxUploadBytes },
  };
};
