/** Tesseract's language data, which comes only from installed packages. */
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { inputError } from '../../document/diagnostics.js';
import { require } from '../shared/require.js';

export const ENGLISH = 'eng';
export const CHINESE = 'chi_sim+eng';

const LANGUAGE_CODE = /^[a-z]{3}(?:_[a-z]+){0,2}$/;
/** The smaller and quicker model first. */
const MODELS = ['4.0.0_best_int', '4.0.0'];

export function dataFileOf(code: string): string {
  if (!LANGUAGE_CODE.test(code)) {
    throw inputError(
      'bad_ocr_language',
      `"${code}" is not a Tesseract language code.`,
      'Give codes such as eng, deu or chi_sim+eng.',
    );
  }
  const name = `@tesseract.js-data/${code}`;
  const folders = require.resolve.paths(name) ?? [];
  const files = folders.flatMap((folder) => MODELS.map((model) => join(folder, name, model, `${code}.traineddata.gz`)));
  const file = files.find((path) => existsSync(path));
  if (file) return file;
  throw inputError(
    'ocr_language_missing',
    `The OCR data for "${code}" is not installed.`,
    `Run \`npm install ${name}\` where moonbitmark is installed (with -g if it is global).`,
  );
}

/** A caller's choice of languages in Tesseract's form, once each is known to be installed. */
export function checkLanguages(choice: string): string {
  const written = choice.trim().toLowerCase();
  const codes = [...new Set(written.split(/\s*[+,]\s*/))];
  codes.forEach(dataFileOf);
  return codes.join('+');
}
