// Times /healthz from a thread of its own, so that the work of the other clients does not count against the server.
import { once } from 'node:events';
import { get } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { parentPort, workerData } from 'node:worker_threads';

const PAUSE_MS = 20;
const times = [];

for (; Date.now() < workerData.end; await sleep(PAUSE_MS)) {
  const began = performance.now();
  const [response] = await once(get(workerData.url), 'response');
  const body = String(await response.toArray());
  if (body !== '{"status":"ok"}') throw new Error(`/healthz gave ${response.statusCode} ${body}`);
  times.push(performance.now() - began);
}
parentPort.postMessage(times);
