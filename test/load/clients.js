// What the clients of the load run ask, and how each answer is checked.
import assert from 'node:assert/strict';
import { rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Converter } from '#lib/index.js';
import { DOCUMENTS, filesIn } from '../fuzz/documents.js';
import { WRITERS } from '../robustness/writers.js';
import { ledger, manualPdf } from '../support/long-documents.js';

const FRESH = ['a.pdf', 'a.docx', 'a.pptx', 'a.xlsx', 'a.html', 'a.epub', 'a.odt', 'a.rtf', 'a.csv'];
const FRESH_PARAGRAPHS = 200;

/** `[name, make, what the refusal says]`. Each is made anew around a word, so that no two are equal. */
const BAD = [
  ['cut.docx', (word) => WRITERS['a.docx'].paragraphs([word]).subarray(0, -30), /ZIP structure/],
  ['cut.pdf', (word) => `%PDF-1.7\n${word}`, /damaged or cut short/],
  ['deep.json', (word) => `${'['.repeat(999)}"${word}"${']'.repeat(999)}`, /nestingDepth limit/],
  ['noise.bin', (word) => `${'\x01\x02\x03'.repeat(99)}${word}`, /no known format/],
  ['empty.txt', () => '', /is empty/],
];

function bodyOf({ isError, content }) {
  assert.ok(!isError, content[0].text);
  return content.at(-1).text;
}

/** Writes the files that do not change, and gives each with the Markdown that the library makes of it. */
async function knownFiles(folder) {
  const converter = new Converter();
  const files = [
    ...filesIn(DOCUMENTS),
    { name: 'manual.pdf', bytes: manualPdf() },
    { name: 'ledger.xlsx', bytes: ledger(5000) },
  ];
  for (const file of files) {
    await writeFile(join(folder, file.name), file.bytes);
    file.markdown = (await converter.convert(file, { pageMarkers: true })).markdown;
  }
  converter.close();
  return files;
}

/** Requests by kind. Each takes a source of choices, and rejects if the answer is wrong. `call` gives a tool's result. */
export async function requestsOn(folder, call) {
  const known = await knownFiles(folder);
  let serial = 0;

  async function convertFresh(name, make) {
    const word = `Mark${++serial}x`;
    const uri = join(folder, `${word}-${name}`);
    await writeFile(uri, make(word));
    const result = await call('convert_to_markdown', { uri, mode: 'full' });
    await rm(uri);
    return { word, result };
  }

  return {
    async known(random) {
      const { name, markdown } = random.pick(known);
      assert.equal(bodyOf(await call('convert_to_markdown', { uri: join(folder, name), mode: 'full' })), markdown);
    },
    async fresh(random) {
      const name = random.pick(FRESH);
      const lines = (word) =>
        Array.from(
          { length: FRESH_PARAGRAPHS },
          (_, i) => `The ${'low '.repeat(i % 7)}tide left ${word} at berth ${i}.`,
        );
      const { word, result } = await convertFresh(name, (word) => WRITERS[name].paragraphs(lines(word)));
      assert.deepEqual(bodyOf(result).match(/Mark\d+x/g), Array(FRESH_PARAGRAPHS).fill(word));
    },
    async bad(random) {
      const [name, make, refusal] = random.pick(BAD);
      const { result } = await convertFresh(name, make);
      assert.ok(result.isError, `${name} was not refused`);
      assert.match(result.content[0].text, refusal);
    },
    async search() {
      assert.match(
        bodyOf(await call('search_document', { uri: join(folder, 'manual.pdf'), query: 'spare key' })),
        /barometer/,
      );
    },
  };
}
