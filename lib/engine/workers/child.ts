/** The program of a worker process. Its arguments are the parent's process id and the memory cap in bytes. */
import { setFlagsFromString } from 'node:v8';
import { Worker } from 'node:worker_threads';
import { program } from '../../locations.js';
import { Host, type JobMessage } from './host.js';

const [parent, memoryBytes] = process.argv.slice(2).map(Number);
new Worker(program('watchdog'), { workerData: { parent, memoryBytes } }).unref();

// Less inlining, and optimizing later, save a third of the compiler's time, which it takes from the other workers.
// They are set here because on the command line a flag that a later Node has dropped would keep it from starting.
setFlagsFromString('--max-inlined-bytecode-size-cumulative=100');
setFlagsFromString('--interrupt-budget=300000');
// The words of a PDF's sampled pages last, from which V8 would conclude that all words belong in the old generation.
setFlagsFromString('--no-allocation-site-pretenuring');

const host = new Host();
process.on('message', (message: JobMessage) => void host.handle(message).then((reply) => process.send!(reply)));
process.on('disconnect', () => process.exit());
// A terminal sends this to the whole process group; the parent decides what ends.
process.on('SIGINT', () => undefined);
// Libraries leave promises behind on damaged input. The job's own result says what went wrong.
process.on('unhandledRejection', () => undefined);
