import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { piecesOf, toJson } from '#lib/rpc/json.js';
import { seeded } from '../support/random.js';

test('a short reply is one string', () => {
  assert.is(toJson({ id: 1, text: 'a"b', gone: undefined }), '{"id":1,"text":"a\\"b"}');
});

test('long strings come in bounded pieces that read back as the same value', () => {
  for (let seed = 0; seed < 6; seed++) {
    const random = seeded(seed);
    const long = () => 'x'.repeat(random.int(0, 3)) + random.pick(['😀', '"\\\n', 'é\ud800', 'ab']).repeat(300_000);
    const value = { first: long(), items: random.list(0, 2, () => ({ short: 'a', text: long() })), last: 1 };
    const pieces = [...piecesOf(toJson(value))];
    assert.ok(pieces.length > 3 && pieces.every(({ length }) => length < 2_000_000));
    assert.is(
      JSON.stringify(JSON.parse(Buffer.concat(pieces.map((piece) => Buffer.from(piece))))),
      JSON.stringify(value),
    );
  }
});

test.run();
