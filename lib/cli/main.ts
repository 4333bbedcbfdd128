import { mkdirSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { parseArgs } from 'node:util';
import { describe, diagnose } from '../document/diagnostics.js';
import { Converter } from '../engine/converter.js';

export async function main(args: string[]): Promise<number> {
  const text = { type: 'string' } as const;
  const flag = { type: 'boolean' } as const;
  const options = {
    'out-dir': text,
    pages: text,
    sheet: text,
    section: text,
    range: text,
    password: text,
    encoding: text,
    format: text,
    ocr: text,
    'ocr-lang': text,
    'ocr-images': flag,
    'whole-page': flag,
    'page-markers': flag,
    'dump-ast': flag,
  };
  const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
  const converter = new Converter({ isolate: false });
  const read = {
    ...values,
    ocr: values.ocr as 'auto',
    ocrLang: values['ocr-lang'],
    ocrImages: values['ocr-images'],
    wholePage: values['whole-page'],
    pageMarkers: values['page-markers'],
  };
  let status = 0;
  for (const input of positionals) {
    try {
      const result = await (values['dump-ast'] ? converter.tree(input, read) : converter.convert(input, read));
      const output = 'markdown' in result ? result.markdown : JSON.stringify(result, null, 1);
      for (const note of result.diagnostics)
        if (note.level !== 'Info') process.stderr.write(`${input}: ${describe(note)}\n`);
      if (!values['out-dir']) process.stdout.write(output);
      else {
        mkdirSync(values['out-dir'], { recursive: true });
        writeFileSync(join(values['out-dir'], `${basename(input)}.md`), output);
      }
    } catch (error) {
      process.stderr.write(`${input}: ${describe(diagnose(error))}\n`);
      status = 1;
    }
  }
  return status;
}
