import { isListParams, isPromptsGetParams } from '../../generated/schemas.js';
import { cacheable, invalidParams, method } from './method.js';

type Arguments = Record<string, string | undefined>;

interface Prompt {
  name: string;
  title: string;
  description: string;
  arguments: { name: string; description: string; required?: boolean }[];
  write(given: Arguments): string[];
}

function checkMode(name: string, value: string | undefined): void {
  if (value && value !== 'preview' && value !== 'full') throw invalidParams(`${name} must be preview or full.`);
}

const PROMPTS: Prompt[] = [
  {
    name: 'convert-document',
    title: 'Read a document',
    description: 'Read a document as Markdown, taking no more of it than the task needs.',
    arguments: [
      { name: 'uri', description: 'A path or URL. Give this or resource_uri.' },
      { name: 'resource_uri', description: 'What upload_document returned.' },
      { name: 'mode', description: 'preview (default) or full.' },
      { name: 'max_chars', description: 'The most characters to return at once.' },
      { name: 'format_hint', description: 'The format, if it is not detected.' },
    ],
    write({ uri, resource_uri, mode, max_chars, format_hint }) {
      if (!uri === !resource_uri) throw invalidParams('Give exactly one of uri and resource_uri.');
      if (max_chars && !/^[1-9]\d*$/.test(max_chars)) throw invalidParams('max_chars must be a whole number above 0.');
      checkMode('mode', mode);
      const call = { uri, resource_uri, mode, max_chars: max_chars ? Number(max_chars) : undefined, format_hint };
      return [
        `Call convert_to_markdown with ${JSON.stringify(call)}.`,
        'If the reply is truncated, do not page through a long document: use search_document for a fact, or inspect_document for the outline and then read by section, pages or sheet. Pass next_cursor only to read on in order.',
        'Tell me about any warning, since it names content that is missing. Cite pages from the <!-- page N --> markers.',
      ];
    },
  },
  {
    name: 'diagnose-conversion-failure',
    title: 'Diagnose a conversion',
    description: 'Find out why a conversion failed or came out wrong, and how to get the content.',
    arguments: [
      { name: 'uri', description: 'The path or URL of the document.', required: true },
      { name: 'failure_summary', description: 'What went wrong.', required: true },
      { name: 'last_mode', description: 'The mode that was used: preview or full.' },
    ],
    write({ uri, failure_summary, last_mode }) {
      checkMode('last_mode', last_mode);
      return [
        `Converting ${JSON.stringify(uri)} went wrong${last_mode ? ` in ${last_mode} mode` : ''}: ${JSON.stringify(failure_summary)}`,
        '1. Call inspect_document. Check detected_format and encrypted. A refusal names the setting that lifts it.',
        '2. If text is missing, check truncated and next_cursor (a preview stops early) and the warnings (hidden sheets, unread scans, removed web navigation).',
        '3. Call convert_to_markdown on the bad pages or section with response_mode "json". Its explanations say why each heading, table and OCR decision was made.',
        '4. For a PDF or picture, look at the page with view_image. For garbled text, try encoding, or ocr "force".',
        '5. Use compare_with_baseline for a second opinion, and read moonbitmark://known-issues.',
        'Then give the cause, and the call that gets the content.',
      ];
    },
  },
];

export const listPrompts = method(isListParams, (_, context) => ({
  prompts: PROMPTS.map(({ name, title, description, arguments: takes }) => ({
    name,
    title,
    description,
    arguments: takes,
  })),
  ...cacheable(context),
}));

export const getPrompt = method(isPromptsGetParams, ({ name, arguments: sent = {} }) => {
  const prompt = PROMPTS.find((candidate) => candidate.name === name);
  if (!prompt) {
    throw invalidParams(
      `Unknown prompt ${JSON.stringify(name)}. The prompts are ${PROMPTS.map((known) => known.name).join(', ')}.`,
    );
  }
  // Clients send a field that was left blank as an empty string.
  const given: Arguments = Object.fromEntries(Object.entries(sent).filter(([, value]) => value));
  const missing = prompt.arguments.find((argument) => argument.required && !given[argument.name]);
  if (missing) throw invalidParams(`The argument ${missing.name} is required.`);
  return {
    description: prompt.description,
    messages: [{ role: 'user', content: { type: 'text', text: prompt.write(given).join('\n') } }],
  };
});
