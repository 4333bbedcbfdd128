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
  /** It stores marks on a page, from which text and structure are inferred. */
  readonly drawn?: boolean;
  /** Its parts are grids, which `range` can crop. */
  readonly grid?: boolean;
  /** What is kept and what is not, for docs/formats.md. */
  readonly keeps: string;
  readonly omits: string;
  readonly load: () => Promise<{ open: Open }>;
}

/** The adapter table. An adapter and its libraries load when its format is first used. */
export const FORMATS: readonly Format[] = [
  {
    name: 'pdf',
    label: 'PDF',
    extensions: ['pdf'],
    drawn: true,
    keeps:
      'Reading order, headings, lists, tables with spans, code, emphasis, links, footnotes, captions, form values, comments, pictures, page labels; scans by OCR',
    omits: 'Running headers, footers and page numbers; formulas as LaTeX; the drawing of charts; attached files',
    load: () => import('./pdf/index.js'),
  },
  {
    name: 'docx',
    label: 'Word',
    extensions: ['docx', 'docm', 'dotx', 'dotm'],
    headings: true,
    keeps:
      'Headings and lists with their displayed numbers, merged and nested tables, notes, comments, accepted changes, text boxes, fields, checkboxes, quotes, code, equations, chart data, SmartArt, pictures, embedded workbooks, headers and footers once',
    omits: 'Hidden and deleted text, ink, other embedded objects, colour and underline, jumps within the document',
    load: () => import('./docx/index.js'),
  },
  {
    name: 'pptx',
    label: 'PowerPoint',
    extensions: ['pptx', 'pptm', 'ppsx', 'ppsm', 'potx', 'potm'],
    keeps:
      'Slides in show order, titles, shapes in reading order, inherited bullets, tables, chart data, SmartArt, equations, links, pictures, notes, comments; hidden slides are marked',
    omits: 'Text of layouts and masters, slide numbers, animations, video and sound',
    load: () => import('./pptx/index.js'),
  },
  {
    name: 'xlsx',
    label: 'Excel',
    extensions: ['xlsx', 'xlsm', 'xltx', 'xltm'],
    grid: true,
    keeps:
      'Values as displayed, merged cells, separate tables and their titles, links, comments, text boxes, pictures, SmartArt, small charts',
    omits: 'Hidden sheets unless selected, formulas that have a stored result, styling, page headers, embedded objects',
    load: () => import('./xlsx/index.js'),
  },
  {
    name: 'xlsb',
    label: 'Excel binary',
    extensions: ['xlsb'],
    grid: true,
    keeps: 'As Excel',
    omits: 'As Excel, and HYPERLINK formulas',
    load: () => import('./xlsb/index.js'),
  },
  {
    name: 'doc',
    label: 'Word 97-2003',
    extensions: ['doc', 'dot'],
    headings: true,
    keeps:
      'Headings, numbered lists, merged and nested tables, notes, comments, accepted changes, text boxes, links, form values, Equation Editor formulas, pictures, embedded workbooks, headers and footers once',
    omits: 'Hidden text, other embedded objects; Word 95 and older are refused',
    load: () => import('./doc/index.js'),
  },
  {
    name: 'ppt',
    label: 'PowerPoint 97-2003',
    extensions: ['ppt', 'pps', 'pot'],
    keeps:
      'Slides, titles, bullets, tables, links, pictures, formulas, embedded sheets, notes, comments; hidden slides are marked',
    omits: 'Text of masters, animations, Microsoft Graph charts; PowerPoint 95 and older are refused',
    load: () => import('./ppt/index.js'),
  },
  {
    name: 'xls',
    label: 'Excel 97-2003',
    extensions: ['xls', 'xlt'],
    grid: true,
    keeps: 'Values as displayed, merged cells, separate tables and their titles, links, notes, text boxes, pictures',
    omits: 'As Excel, and charts; Excel 4 and older are refused',
    load: () => import('./xls/index.js'),
  },
  {
    name: 'spreadsheetml',
    label: 'Excel 2003 XML',
    extensions: [],
    text: true,
    grid: true,
    keeps: 'Values as displayed, merged cells, links, comments',
    omits: 'Hidden sheets unless selected, styling',
    load: () => import('./spreadsheetml/index.js'),
  },
  {
    name: 'odt',
    label: 'OpenDocument text',
    extensions: ['odt', 'ott', 'fodt'],
    headings: true,
    keeps:
      'Headings and lists with their displayed numbers, merged and nested tables, notes, comments, accepted changes, text boxes, links, form values, formulas, chart data, pictures, headers and footers once',
    omits: 'Hidden text and sections, drawings with no text, other embedded objects',
    load: () => import('./odt/index.js'),
  },
  {
    name: 'odp',
    label: 'OpenDocument presentation',
    extensions: ['odp', 'otp', 'fodp'],
    keeps:
      'Slides, titles, shapes in reading order, lists, tables, links, pictures, formulas, chart data, notes, comments; hidden slides are marked',
    omits: 'Text of masters, slide numbers, animations, video and sound',
    load: () => import('./odp/index.js'),
  },
  {
    name: 'ods',
    label: 'OpenDocument spreadsheet',
    extensions: ['ods', 'ots', 'fods'],
    grid: true,
    keeps:
      'Values as displayed, merged and repeated cells, separate tables and their titles, links, comments, text boxes, pictures, charts',
    omits: 'As Excel',
    load: () => import('./ods/index.js'),
  },
  {
    name: 'rtf',
    label: 'Rich Text',
    extensions: ['rtf'],
    headings: true,
    keeps: 'As Word 97-2003, and Office Math, and the HTML that Outlook wraps in RTF',
    omits: 'Hidden text, links on pictures, other embedded objects',
    load: () => import('./rtf/index.js'),
  },
  {
    name: 'epub',
    label: 'EPUB',
    extensions: ['epub'],
    keeps: 'Chapters in spine order, metadata, contents, footnotes, MathML, ruby, and all that HTML keeps',
    omits: 'Printed page numbers, the targets of internal links, media; books with DRM are refused',
    load: () => import('./epub/index.js'),
  },
  {
    name: 'html',
    label: 'HTML',
    extensions: ['html', 'htm', 'xhtml'],
    mimeTypes: ['text/html', 'application/xhtml+xml'],
    text: true,
    headings: true,
    keeps:
      'Headings, lists, tables with spans, code with its language, definition lists, math, footnotes, ruby, form values, links, pictures',
    omits: 'Navigation, adverts, footers and hidden text, unless whole_page is set; scripts; the content of frames',
    load: () => import('./html/index.js'),
  },
  {
    name: 'markdown',
    label: 'Markdown',
    extensions: ['md', 'markdown', 'mdx', 'rmd', 'qmd'],
    mimeTypes: ['text/markdown'],
    text: true,
    headings: true,
    keeps: 'CommonMark and GFM, front matter as a code block, footnotes, math, the content of raw HTML',
    omits: 'HTML comments, link titles, column alignment',
    load: () => import('./markdown/index.js'),
  },
  {
    name: 'csv',
    label: 'CSV and TSV',
    extensions: ['csv', 'tsv', 'tab', 'psv'],
    mimeTypes: ['text/csv', 'text/tab-separated-values'],
    text: true,
    grid: true,
    keeps:
      'Every field as typed, with any common separator and encoding, quoted line breaks, ragged rows and title rows',
    omits: 'Empty rows and columns',
    load: () => import('./csv/index.js'),
  },
  {
    name: 'json',
    label: 'JSON and JSON Lines',
    extensions: ['json', 'jsonl', 'ndjson'],
    mimeTypes: ['application/json', 'application/x-ndjson'],
    text: true,
    keeps: 'Every token as written, in a code block: big numbers, key order, repeated keys',
    omits: 'The original white space',
    load: () => import('./json/index.js'),
  },
  {
    name: 'xml',
    label: 'XML',
    extensions: ['xml', 'rss', 'atom'],
    mimeTypes: ['application/xml', 'text/xml'],
    text: true,
    keeps: 'Everything, in a code block; RSS and Atom entries as sections',
    omits: 'Nothing; declared entities are not expanded',
    load: () => import('./xml/index.js'),
  },
  {
    name: 'ipynb',
    label: 'Jupyter notebook',
    extensions: ['ipynb'],
    mimeTypes: ['application/x-ipynb+json'],
    text: true,
    headings: true,
    keeps: 'Markdown, code and raw cells, and their text, tables, formulas, errors and plots',
    omits: 'Execution counts, cell metadata, interactive output',
    load: () => import('./ipynb/index.js'),
  },
  {
    name: 'eml',
    label: 'Mail and MHTML',
    extensions: ['eml', 'mht', 'mhtml'],
    mimeTypes: ['message/rfc822'],
    text: true,
    keeps: 'Subject, addresses, date, the richest body, inline pictures, attachments converted as members',
    omits: 'Other headers, encrypted bodies, winmail.dat; mbox is not split',
    load: () => import('./eml/index.js'),
  },
  {
    name: 'msg',
    label: 'Outlook message',
    extensions: ['msg'],
    keeps: 'As mail',
    omits: "Outlook's named properties, such as a meeting's place",
    load: () => import('./msg/index.js'),
  },
  {
    name: 'text',
    label: 'Plain text',
    extensions: ['txt', 'text', 'log'],
    text: true,
    keeps: 'Every line; lists and underlined headings; indented text, logs and source code as code blocks',
    omits: 'Terminal colour codes, trailing spaces',
    load: () => import('./text/index.js'),
  },
  {
    name: 'image',
    label: 'Picture',
    extensions: ['png', 'jpg', 'jpeg', 'bmp', 'gif', 'webp', 'tif', 'tiff'],
    drawn: true,
    keeps: 'Text, headings, columns and tables by OCR, from every page of a TIFF',
    omits: 'Emphasis, handwriting, what a photograph shows',
    load: () => import('./image/index.js'),
  },
  {
    name: 'zip',
    label: 'ZIP archive',
    extensions: ['zip'],
    keeps: 'Each member, in any format, under its name',
    omits: '__MACOSX, .git and thumbnail files; a member that cannot be read is named',
    load: () => import('./zip/index.js'),
  },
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
