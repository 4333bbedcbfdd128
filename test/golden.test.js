// Each sample in fixtures/documents converts to its file in fixtures/expected, through the bundled command too.
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { FORMATS } from '#lib/adapters/formats.js';
import { convert, fixture } from './support/convert.js';
import { assertGolden } from './support/golden.js';
import { ROOT, tempFolder } from './support/server.js';

const names = readdirSync(fixture('documents'));
const formats = new Set();

for (const name of names) {
  test(name, async () => {
    const { markdown, format } = await convert(`documents/${name}`);
    formats.add(format);
    assertGolden(markdown, fixture(`expected/${name}.md`));
  });
}

test('every format has a sample', () =>
  assert.equal(
    FORMATS.filter(({ name }) => !formats.has(name)),
    [],
  ));

test("the command's workers give the same bytes", () => {
  const folder = tempFolder();
  execFileSync(process.execPath, [join(ROOT, 'bin', 'moonbitmark'), '--out-dir', folder, fixture('documents')], {
    stdio: 'pipe',
  });
  for (const name of names) {
    assert.fixture(
      readFileSync(join(folder, `${name}.md`), 'utf8'),
      readFileSync(fixture(`expected/${name}.md`), 'utf8'),
      name,
    );
  }
});

test.run();
