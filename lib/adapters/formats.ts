import type { Open } from './adapter.js';

export interface Format {
  /** What `detected_format` says and `format_hint` takes. */
  readonly name: string;
  readonly label: string;
  readonly extensions: readonly string[];
  readonly mimeTypes?: readonly string[];
  /** Its bytes are text, so a name or a hint may pick it. */
  readonly text?: boolean;
  /** It has a single part, whose headings are its outline. */
  readonly headings?: boolean;
  /** Its parts are grids, which `range` can crop. */
  readonly grid?: boolean;
  readonly load: () => Promise<{ open: Open }>;
}

const adapter = (folder: string) => () => import(`./${folder}/index.js`) as Promise<{ open: Open }>;

/** The adapter table. An adapter and its libraries load when its format is first used. */
// oxfmt-ignore
export const FORMATS: readonly Format[] = [
  { name: 'pdf', label: 'PDF', extensions: ['pdf'], load: adapter('pdf') },
  { name: 'docx', label: 'Word', extensions: ['docx', 'docm', 'dotx', 'dotm'], headings: true, load: adapter('docx') },
  { name: 'pptx', label: 'PowerPoint', extensions: ['pptx', 'pptm', 'ppsx', 'ppsm', 'potx', 'potm'], load: adapter('pptx') },
  { name: 'xlsx', label: 'Excel', extensions: ['xlsx', 'xlsm', 'xltx', 'xltm'], grid: true, load: adapter('xlsx') },
  { name: 'xlsb', label: 'Excel binary', extensions: ['xlsb'], grid: true, load: adapter('xlsb') },
  { name: 'doc', label: 'Word 97-2003', extensions: ['doc', 'dot'], headings: true, load: adapter('doc') },
  { name: 'ppt', label: 'PowerPoint 97-2003', extensions: ['ppt', 'pps', 'pot'], load: adapter('ppt') },
  { name: 'xls', label: 'Excel 97-2003', extensions: ['xls', 'xlt'], grid: true, load: adapter('xls') },
  { name: 'spreadsheetml', label: 'Excel 2003 XML', extensions: [], text: true, grid: true, load: adapter('spreadsheetml') },
  { name: 'odt', label: 'OpenDocument text', extensions: ['odt', 'ott', 'fodt'], headings: true, load: adapter('odt') },
  { name: 'odp', label: 'OpenDocument presentation', extensions: ['odp', 'otp', 'fodp'], load: adapter('odp') },
  { name: 'ods', label: 'OpenDocument spreadsheet', extensions: ['ods', 'ots', 'fods'], grid: true, load: adapter('ods') },
  { name: 'rtf', label: 'Rich Text', extensions: ['rtf'], headings: true, load: adapter('rtf') },
  { name: 'epub', label: 'EPUB', extensions: ['epub'], load: adapter('epub') },
  { name: 'html', label: 'HTML', extensions: ['html', 'htm', 'xhtml'], mimeTypes: ['text/html', 'application/xhtml+xml'], text: true, headings: true, load: adapter('html') },
  { name: 'markdown', label: 'Markdown', extensions: ['md', 'markdown'], mimeTypes: ['text/markdown'], text: true, headings: true, load: adapter('markdown') },
  { name: 'csv', label: 'CSV and TSV', extensions: ['csv', 'tsv', 'tab', 'psv'], mimeTypes: ['text/csv', 'text/tab-separated-values'], text: true, grid: true, load: adapter('csv') },
  { name: 'json', label: 'JSON and JSON Lines', extensions: ['json', 'jsonl', 'ndjson'], mimeTypes: ['application/json', 'application/x-ndjson'], text: true, load: adapter('json') },
  { name: 'xml', label: 'XML', extensions: ['xml'], mimeTypes: ['application/xml', 'text/xml'], text: true, load: adapter('xml') },
  { name: 'ipynb', label: 'Jupyter notebook', extensions: ['ipynb'], mimeTypes: ['application/x-ipynb+json'], text: true, headings: true, load: adapter('ipynb') },
  { name: 'eml', label: 'Mail and MHTML', extensions: ['eml', 'mht', 'mhtml'], mimeTypes: ['message/rfc822'], text: true, load: adapter('eml') },
  { name: 'msg', label: 'Outlook message', extensions: ['msg'], load: adapter('msg') },
  { name: 'text', label: 'Plain text', extensions: ['txt', 'text', 'log'], text: true, load: adapter('text') },
  { name: 'image', label: 'Picture', extensions: ['png', 'jpg', 'jpeg', 'bmp', 'gif', 'webp', 'tif', 'tiff'], load: adapter('image') },
  { name: 'zip', label: 'ZIP archive', extensions: ['zip'], load: adapter('zip') },
];

/** A format by its name, one of its extensions or its media type. */
export function findFormat(word: string): Format | undefined {
  const key = word
    .replace(/^\.|;.*/gs, '')
    .trim()
    .toLowerCase();
  return FORMATS.find(
    ({ name, extensions, mimeTypes }) => name === key || extensions.includes(key) || mimeTypes?.includes(key),
  );
}

export const extensionOf = (fileName: string) => /\.([^./\\]+)$/.exec(fileName)?.[1]?.toLowerCase();
