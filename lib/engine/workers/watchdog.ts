/**
 * A thread that ends its worker process when that outgrows its memory or outlives its parent. It works while the main
 * thread is stuck, and it sees buffers, which a heap limit does not.
 */
import { writeSync } from 'node:fs';
import { workerData } from 'node:worker_threads';

const POLL_MS = 50;
const STDERR = 2;
const { parent, memoryBytes } = workerData as { parent: number; memoryBytes: number };

function parentIsAlive(): boolean {
  try {
    return process.ppid === parent && process.kill(parent, 0);
  } catch {
    return false;
  }
}

setInterval(() => {
  if (parentIsAlive()) {
    if (process.memoryUsage.rss() <= memoryBytes) return;
    writeSync(STDERR, 'out of memory\n');
  }
  process.kill(process.pid, 'SIGKILL');
}, POLL_MS);
