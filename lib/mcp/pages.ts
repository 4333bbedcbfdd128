/** The text of the resources. */
import { readFile } from 'node:fs/promises';
import { FORMATS } from '../adapters/formats.js';
import { describe, diagnose } from '../document/diagnostics.js';
import { renderDocument } from '../document/markdown/render.js';
import { heading, paragraph, type Block } from '../document/tree.js';
import { TOOLS } from '../generated/schemas.js';
import { VERSION } from '../generated/version.js';
import { LIMITS } from '../limits.js';
import { packageFile } from '../locations.js';
import { effectiveRoots } from './roots.js';
import { variable, type Environment } from './settings.js';
import { UploadStore } from './uploads.js';

const title = (level: number, text: string) => heading(level, text, 'a title of a resource');
const table = (...rows: string[][]): Block => ({
  type: 'table',
  header_rows: 1,
  rows,
  evidence: { reason: 'a table of a resource' },
});

export const docPage = (name: string) => readFile(packageFile('docs', `${name}.md`), 'utf8');

export const formatsPage = () =>
  renderDocument([
    title(1, 'Formats'),
    paragraph(
      'A format is told by its content first, so a misnamed file is read as what it is. The name in brackets is what detected_format says and format_hint takes.',
    ),
    table(
      ['Format', 'Extensions', 'Kept', 'Left out'],
      ...FORMATS.map(({ name, label, extensions, keeps, omits }) => [
        `${label} (${name})`,
        extensions.join(', '),
        keeps,
        omits,
      ]),
    ),
  ]);

async function settingsBlock(environment: Environment): Promise<Block> {
  try {
    const settings = environment.settings();
    const roots = (await effectiveRoots(settings.roots)).join('; ');
    const values = {
      ALLOWED_ROOTS: settings.roots.length > 0 ? roots : roots ? `${roots}, less its hidden files` : 'none',
      ALLOW_HTTP: settings.allowHttp,
      ALLOW_PRIVATE_URLS: settings.allowPrivateUrls,
      ENABLE_OCR: settings.enableOcr,
      MAX_OUTPUT_CHARS: settings.maxOutputChars,
      MAX_UPLOAD_BYTES: settings.maxUploadBytes,
      HTTP_ALLOW_NONLOCAL: settings.httpAllowNonlocal,
    };
    return table(
      ['Variable', 'In force'],
      ...Object.entries(values).map(([name, value]) => [variable(name), String(value)]),
    );
  } catch (error) {
    return paragraph(describe(diagnose(error)));
  }
}

export const capabilitiesPage = async (environment: Environment) =>
  renderDocument([
    title(1, `MoonBitMark ${VERSION}`),
    title(2, 'Tools'),
    table(
      ['Tool', 'What it does', 'Arguments'],
      ...TOOLS.map(({ definition: { name, description, inputSchema } }) => [
        name,
        description,
        Object.keys(inputSchema.properties).join(', '),
      ]),
    ),
    title(2, 'Settings'),
    await settingsBlock(environment),
    title(2, 'Limits'),
    table(['Limit', 'Value'], ...Object.entries(LIMITS).map(([name, value]) => [name, value.toLocaleString('en')])),
  ]);

/** Undefined if `uri` names no live upload. */
export async function uploadPage(uri: string, environment: Environment): Promise<string | undefined> {
  const upload = await new UploadStore(environment.uploadDir()).get(uri);
  if (!upload) return undefined;
  const { filename, mime_type, size, expires_at } = upload;
  return renderDocument([
    title(1, filename),
    paragraph(`Bytes: ${size}\nMedia type: ${mime_type ?? 'not given'}\nExpires: ${expires_at}`),
    paragraph('Pass this URI as resource_uri to inspect_document, search_document or convert_to_markdown.'),
  ]);
}
