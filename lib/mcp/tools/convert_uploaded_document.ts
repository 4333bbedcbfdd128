import { ConversionError, diagnose } from '../../document/diagnostics.js';
import { snapshotBytes } from '../../engine/snapshot.js';
import type { ConvertUploadedDocumentArguments as Arguments } from '../../generated/schemas.js';
import type { Tool } from '../tool.js';
import { UploadStore } from '../uploads.js';
import { convertSource } from './convert_to_markdown.js';
import { decodeUpload } from './upload_document.js';

export const run: Tool<Arguments> = async (args, context) => {
  const { bytes, name } = decodeUpload(args, context.settings);
  const snapshot = snapshotBytes({ bytes, name, contentType: args.mime_type });
  const result = await convertSource({ snapshot, uri: name, kind: 'uploaded_document' }, args, context);
  const { metadata, diagnostics = {}, stats = {} } = result;
  metadata.source_filename = name;
  // Kept only where the caller will need it again, and would otherwise have to send it again.
  if (args.cursor !== undefined || !(diagnostics.truncated || stats.asset_count)) return result;
  try {
    metadata.resource_uri = (await new UploadStore(context.settings.uploadDir).put(bytes, name, args.mime_type)).uri;
    if (diagnostics.truncated) {
      diagnostics.next_step =
        'Call convert_to_markdown with this resource_uri and cursor, and the same selection and options.';
    }
  } catch (error) {
    if (!(error instanceof ConversionError)) throw error;
    result.reported?.push({ ...diagnose(error), level: 'Warning' });
    if (diagnostics.truncated) {
      diagnostics.next_step = 'Call convert_uploaded_document again with the same arguments and this cursor.';
    }
  }
  return result;
};
