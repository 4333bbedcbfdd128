import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { LIMITS } from '#lib/limits.js';
import { Dispatcher } from '#lib/rpc/dispatcher.js';

const request = (id, method = 'wait') => JSON.stringify({ jsonrpc: '2.0', id, method });

function setUp() {
  const faults = [];
  const service = {
    allowsBatch: () => true,
    notify: ({ params }, cancel) => cancel(params.id),
    request: ({ method }, { signal }) =>
      method === 'wait'
        ? new Promise((resolve) => signal.addEventListener('abort', resolve))
        : Promise.reject(new Error('secret detail')),
  };
  const dispatcher = new Dispatcher(service, (line, isFault) => isFault && faults.push(line));
  const cancel = (id, peer) =>
    dispatcher.dispatch(JSON.stringify({ jsonrpc: '2.0', method: 'cancel', params: { id } }), peer);
  return { dispatcher, faults, cancel };
}

test('a fault is logged, and its details are not sent', async () => {
  const { dispatcher, faults } = setUp();
  const { kind, body } = await dispatcher.dispatch(request(1, 'throw'), {});
  assert.equal([kind, JSON.parse(body).error.code, body.includes('secret')], ['reply', -32603, false]);
  assert.match(faults[0], 'secret detail');
});

test('only the connection that sent a request can cancel it', async () => {
  const { dispatcher, cancel } = setUp();
  const peer = {};
  const outcome = dispatcher.dispatch(request(1), peer);
  await Promise.all([cancel(1, {}), cancel('1', peer)]);
  assert.is(await Promise.race([outcome, new Promise((resolve) => setImmediate(resolve, 'pending'))]), 'pending');
  await cancel(1, peer);
  assert.equal(await outcome, { kind: 'none' });
});

test('past the limit of pending requests it refuses at once, until one ends', async () => {
  const { dispatcher, cancel } = setUp();
  const peer = {};
  const pending = Array.from({ length: LIMITS.pendingRequests }, (_, id) => dispatcher.dispatch(request(id), peer));
  assert.match((await dispatcher.dispatch(request('x', 'throw'), peer)).body, 'pendingRequests limit');
  await Promise.all([cancel(0, peer), pending[0]]);
  assert.match((await dispatcher.dispatch(request('x', 'throw'), peer)).body, '-32603');
  assert.is(
    (
      await dispatcher.dispatch(
        `[${Array(LIMITS.pendingRequests + 1)
          .fill(1)
          .join()}]`,
        peer,
      )
    ).kind,
    'invalid',
  );
});

test.run();
