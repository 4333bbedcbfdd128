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
  readonly keeps: string;
  readonly omits: string;
  readonly load: () => Promise<{ open: Open }>;
}

/** The adapter table. An adapter and its libraries load when its format is first used. */
// oxfmt-ignore
export const FORMATS: readonly Format[] = [
  { name: 'pdf', label: 'PDF', extensions: ['pdf'], keeps: '', omits: '', load: () => import('./pdf/index.js') },
  { name: 'docx', label: 'Word', extensions: ['docx', 'docm', 'dotx', 'dotm'], headings: true, keeps: '', omits: '', load: () => import('./docx/index.js') },
  { name: 'pptx', label: 'PowerPoint', extensions: ['pptx', 'pptm', 'ppsx', 'ppsm', 'potx', 'potm'], keeps: '', omits: '', load: () => import('./pptx/index.js') },
  { name: 'xlsx', label: 'Excel', extensions: ['xlsx', 'xlsm', 'xltx', 'xltm'], grid: true, keeps: '', omits: '', load: () => import('./xlsx/index.js') },
  { name: 'xlsb', label: 'Excel binary', extensions: ['xlsb'], grid: true, keeps: '', omits: '', load: () => import('./xlsb/index.js') },
  { name: 'doc', label: 'Word 97-2003', extensions: ['doc', 'dot'], headings: true, keeps: '', omits: '', load: () => import('./doc/index.js') },
  { name: 'ppt', label: 'PowerPoint 97-2003', extensions: ['ppt', 'pps', 'pot'], keeps: '', omits: '', load: () => import('./ppt/index.js') },
  { name: 'xls', label: 'Excel 97-2003', extensions: ['xls', 'xlt'], grid: true, keeps: '', omits: '', load: () => import('./xls/index.js') },
  { name: 'spreadsheetml', label: 'Excel 2003 XML', extensions: [], text: true, grid: true, keeps: '', omits: '', load: () => import('./spreadsheetml/index.js') },
  { name: 'odt', label: 'OpenDocument text', extensions: ['odt', 'ott', 'fodt'], headings: true, keeps: '', omits: '', load: () => import('./odt/index.js') },
  { name: 'odp', label: 'OpenDocument presentation', extensions: ['odp', 'otp', 'fodp'], keeps: '', omits: '', load: () => import('./odp/index.js') },
  { name: 'ods', label: 'OpenDocument spreadsheet', extensions: ['ods', 'ots', 'fods'], grid: true, keeps: '', omits: '', load: () => import('./ods/index.js') },
  { name: 'rtf', label: 'Rich Text', extensions: ['rtf'], headings: true, keeps: '', omits: '', load: () => import('./rtf/index.js') },
  { name: 'epub', label: 'EPUB', extensions: ['epub'], keeps: '', omits: '', load: () => import('./epub/index.js') },
  { name: 'html', label: 'HTML', extensions: ['html', 'htm', 'xhtml'], mimeTypes: ['text/html', 'application/xhtml+xml'], text: true, headings: true, keeps: '', omits: '', load: () => import('./html/index.js') },
  { name: 'markdown', label: 'Markdown', extensions: ['md', 'markdown', 'mdx', 'rmd', 'qmd'], mimeTypes: ['text/markdown'], text: true, headings: true, keeps: '', omits: '', load: () => import('./markdown/index.js') },
  { name: 'csv', label: 'CSV and TSV', extensions: ['csv', 'tsv', 'tab', 'psv'], mimeTypes: ['text/csv', 'text/tab-separated-values'], text: true, grid: true, keeps: '', omits: '', load: () => import('./csv/index.js') },
  { name: 'json', label: 'JSON and JSON Lines', extensions: ['json', 'jsonl', 'ndjson'], mimeTypes: ['application/json', 'application/x-ndjson'], text: true, keeps: '', omits: '', load: () => import('./json/index.js') },
  { name: 'xml', label: 'XML', extensions: ['xml', 'rss', 'atom'], mimeTypes: ['application/xml', 'text/xml'], text: true, keeps: '', omits: '', load: () => import('./xml/index.js') },
  { name: 'ipynb', label: 'Jupyter notebook', extensions: ['ipynb'], mimeTypes: ['application/x-ipynb+json'], text: true, headings: true, keeps: '', omits: '', load: () => import('./ipynb/index.js') },
  { name: 'eml', label: 'Mail and MHTML', extensions: ['eml', 'mht', 'mhtml'], mimeTypes: ['message/rfc822'], text: true, keeps: '', omits: '', load: () => import('./eml/index.js') },
  { name: 'msg', label: 'Outlook message', extensions: ['msg'], keeps: '', omits: '', load: () => import('./msg/index.js') },
  { name: 'text', label: 'Plain text', extensions: ['txt', 'text', 'log'], text: true, keeps: '', omits: '', load: () => import('./text/index.js') },
  { name: 'image', label: 'Picture', extensions: ['png', 'jpg', 'jpeg', 'bmp', 'gif', 'webp', 'tif', 'tiff'], keeps: '', omits: '', load: () => import('./image/index.js') },
  { name: 'zip', label: 'ZIP archive', extensions: ['zip'], keeps: '', omits: '', load: () => import('./zip/index.js') },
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
