/** The moonbitmark program. */
import { once } from 'node:events';
import { constants } from 'node:os';
import { dirname } from 'node:path';
import { describe, diagnose, inputError, messageOf } from '../document/diagnostics.js';
import { plural } from '../document/excerpt.js';
import { Engine } from '../engine/engine.js';
import { VERSION } from '../generated/version.js';
import { HELP, parseCommand, UsageError, type Command } from './arguments.js';
import { exists, identityOf, identityOfInput, removeUnfinished, writeWhole } from './files.js';
import { outputOf, snapshotInput } from './output.js';
import { Terminal } from './terminal.js';

const STATUS = { ok: 0, failed: 1, usage: 2, signalled: 128 };
/** A file up to this size is converted in this process, which saves starting a worker. */
const SMALL_FILE_BYTES = 2 * 1024 * 1024;

async function checkOutput(input: string, { path, replace }: NonNullable<Command['output']>): Promise<void> {
  const identity = await identityOf(path);
  if (identity && identity === (await identityOfInput(input))) {
    throw inputError('output_is_input', `${path} is the input.`, 'Name another output.');
  }
  if (replace || !(await exists(path))) return;
  throw inputError(
    'output_exists',
    `${path} exists, and was not replaced.`,
    'Use -o to replace it, or --out-dir to convert several files.',
  );
}

async function convertOne(command: Command, terminal: Terminal): Promise<void> {
  const {
    inputs: [input = ''],
    output,
  } = command;
  if (output) await checkOutput(input, output);
  terminal.progress(`reading ${input}`);
  const snapshot = await snapshotInput(input);
  const chunks = outputOf(snapshot, {
    engine: newEngine(command, snapshot.size > SMALL_FILE_BYTES),
    command,
    base: dirname(output?.path ?? '.'),
    say: (message) => terminal.say(message),
    onProgress: (done, total, unit) => terminal.progress(`${done} of ${plural(total, unit)}: ${snapshot.name}`),
  });
  if (output) return writeWhole(output.path, chunks);
  for await (const chunk of chunks) {
    if (process.stdout.isTTY) terminal.clear();
    if (!process.stdout.write(chunk)) await once(process.stdout, 'drain');
  }
}

/** Output is streamed, so parts are worth keeping only where they are read twice. */
const newEngine = ({ options, flags }: Command, isolate: boolean) =>
  new Engine({ isolate, cacheBytes: options.section !== undefined || flags.debug ? undefined : 0 });

function exitOnInterruption(terminal: Terminal): void {
  process.on('exit', () => {
    terminal.close();
    removeUnfinished();
  });
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') terminal.say(`The output could not be written: ${messageOf(error)}.`);
    process.exit(error.code === 'EPIPE' ? STATUS.ok : STATUS.failed);
  });
}

/** Without a handler a signal ends the process at once, even while it converts; files under way need tidying first. */
function tidyOnSignal(): void {
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
    process.once(signal, () => process.exit(STATUS.signalled + constants.signals[signal]));
  }
}

/** Resolves with the exit status. */
export async function main(args: string[]): Promise<number> {
  const terminal = new Terminal(process.stderr);
  exitOnInterruption(terminal);
  try {
    const command = parseCommand(args);
    const { help, version, 'out-dir': outDir } = command.flags;
    if (command.output || outDir !== undefined) tidyOnSignal();
    if (help || version) process.stdout.write(help ? HELP : `${VERSION}\n`);
    else if (outDir === undefined) await convertOne(command, terminal);
    else if (!(await (await import('./batch.js')).runBatch(newEngine(command, true), command, outDir, terminal))) {
      return STATUS.failed;
    }
    return STATUS.ok;
  } catch (error) {
    terminal.say(error instanceof UsageError ? `${error.message} See moonbitmark --help.` : describe(diagnose(error)));
    return error instanceof UsageError ? STATUS.usage : STATUS.failed;
  } finally {
    terminal.close();
  }
}
