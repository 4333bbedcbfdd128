/** The program of a worker process. Its arguments are the parent's process id and the memory cap in bytes. */
import { setFlagsFromString } from 'node:v8';
import { Worker } from 'node:worker_threads';
import type { Format } from '../../adapters/formats.js';
import { program } from '../../locations.js';
import { Host, type JobMessage } from './host.js';

const [parent, memoryBytes] = process.argv.slice(2).map(Number);
new Worker(program('watchdog'), { workerData: { parent, memoryBytes } }).unref();

/** These flags are not on the command line, where one that a later Node has dropped would keep it from starting. */
function tuneEngine({ drawn }: Format): void {
  // The optimizing compiler takes its time from the other workers. Page layout runs a thousand functions a little
  // each, and is best served by late and plain code. The other formats spend their time in a few loops.
  setFlagsFromString(`--max-inlined-bytecode-size-cumulative=${drawn ? 100 : 920}`);
  setFlagsFromString(`--interrupt-budget=${drawn ? 300_000 : 100_000}`);
  // The words of the sampled pages last, from which V8 would conclude that all words belong in the old generation.
  setFlagsFromString(`--${drawn ? 'no-' : ''}allocation-site-pretenuring`);
}

const host = new Host(tuneEngine);
process.on('message', (message: JobMessage) => void host.handle(message).then((reply) => process.send!(reply)));
process.on('disconnect', () => process.exit());
// A terminal sends this to the whole process group; the parent decides what ends.
process.on('SIGINT', () => undefined);
// Libraries leave promises behind on damaged input. The job's own result says what went wrong.
process.on('unhandledRejection', () => undefined);
