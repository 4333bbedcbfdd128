import { readFileSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { ConversionError } from '#lib/document/diagnostics.js';
import { openCompound } from '#lib/adapters/shared/compound.js';
import { makeCompound } from '../../support/compound.js';
import { convert, fixture } from '../../support/convert.js';
import { seeded } from '../../support/random.js';

const TABLE = '| Site | Depth | Flow |\n| --- | --- | --- |\n| Weir | 1.2 | 14 |\n| Weir | Dry in August | |\n';
const CHART = '| May | 61 |';

const TEXT = [
  '# River survey\n\n# 1 Method\n',
  'We took **daily** and *weekly* samples of H<sub>2</sub>O, ~~never~~ with `probe.sh`.[^1]',
  'The water was high.[^comment-1] See [the gauges](https://example.org/gauges).',
  '1. Rinse the bottle\n   - a) Twice\n   - b) Upstream\n2. Fill it\n\nWait a minute.\n\n3. Label it',
  '[^1]: Except on Sundays.\n\n[^comment-1]: **Comment by Editor:** How high?\n\n## 1.1 Kit',
  '- Waders\n  - Größe 42, 長靴, сапоги\n- Net',
  '> No one steps in the same river twice.',
  '```\nfor site in sites:\n    measure(site)\n```',
  `${TABLE}| Ford | left \\| right | 9 |`,
  'Speed is $v=\\frac{d}{t^{2}}$ here.[^endnote-1]',
  'Beside this is a box.\n\nMind the current.',
  '[^endnote-1]: Roughly.\n\n**Page header:** Survey of the upper river\n',
];

const SLIDES = [
  '# River survey\n\nSpring results\n\n## Method\n',
  '- **Daily** samples of H<sub>2</sub>O\n  - *Größe*, 長靴\n- See [the gauges](https://example.org/gauges)',
  '1. Rinse\n   - a) Twice\n2. Fill',
  '> **Speaker notes:** Mention the flood.\n\n> **Comment by Editor:** Add a map?',
  `**Page footer:** Upper river\n\n## Results\n\n${TABLE}`,
  'The marker\n\n## Backup\n\n*Hidden slide*\n\n$$v=\\frac{d}{t^{2}}$$',
  CHART,
];

const samples = {
  fodt: [...TEXT, CHART, '![A blue square]'],
  odt: [...TEXT, CHART, '![A blue square]'],
  rtf: [...TEXT, '![A blue square]'],
  doc: [...TEXT, CHART],
  fodp: [...SLIDES, '![A blue square]'],
  odp: [...SLIDES, '![A blue square]'],
  ppt: SLIDES,
};

const QUIET = { options: {}, warn() {} };
const bytesOf = (extension) => readFileSync(fixture(`documents/sample.${extension}`));

for (const [extension, passages] of Object.entries(samples)) {
  test(`the ${extension} sample reads like the others`, async () => {
    const { markdown, title, metadata, diagnostics } = await convert(`documents/sample.${extension}`);
    for (const passage of passages) assert.ok(markdown.includes(passage), `${passage}\nis not in\n${markdown}`);
    assert.is(markdown.split('Page footer').length, passages.includes(SLIDES[0]) ? 2 : 1);
    assert.equal([title, metadata.author, diagnostics], ['River survey', 'Field team', []]);
  });

  test(`the ${extension} sample gives its picture before it is read`, async () => {
    const { markdown } = await convert(`documents/sample.${extension}`);
    const { open } = await import(`#lib/adapters/${extension.replace(/^f/, '')}/index.js`);
    const document = await open({ bytes: bytesOf(extension), name: '' }, QUIET);
    const picture = await document.asset(/asset:\/\/([^)]+)/.exec(markdown)[1]);
    assert.equal([picture.mimeType, picture.bytes.toString('latin1', 1, 4)], ['image/png', 'PNG']);
    assert.is(await document.asset('other.png'), undefined);
  });
}

function scramble(original, random) {
  const bytes = Buffer.from(original);
  for (let left = random.int(1, 12); left > 0; left--) {
    bytes[random.int(0, bytes.length - 1)] = random.pick([0, 1, 0xff, 0x7b, 0x7d, 0x5c, random.int(0, 255)]);
  }
  return bytes;
}

function scrambleStreams(bytes, random) {
  const streams = [...openCompound(bytes)].map(([name, stream]) => [
    name,
    random.chance(0.5) ? scramble(stream, random) : stream,
  ]);
  return makeCompound(Object.fromEntries(streams));
}

for (const extension of ['rtf', 'doc', 'ppt']) {
  test(`a damaged ${extension} file gives Markdown or an error of ours`, async () => {
    for (let seed = 0; seed < 40; seed++) {
      const bytes = (extension === 'rtf' ? scramble : scrambleStreams)(bytesOf(extension), seeded(seed));
      const outcome = await convert(`a.${extension}`, bytes).catch((error) => error);
      assert.ok(outcome instanceof ConversionError || typeof outcome.markdown === 'string', `seed ${seed}`);
      for (const { message } of outcome.diagnostics ?? [outcome]) assert.not.match(message, /undefined|out of range/);
    }
  });
}

test.run();
