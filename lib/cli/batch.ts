import { readdir, stat } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { extensionOf, findFormat } from '../adapters/formats.js';
import { describe, diagnose, inputError } from '../document/diagnostics.js';
import { plural } from '../document/excerpt.js';
import type { Engine } from '../engine/engine.js';
import { isWebUrl, toPath } from '../engine/source.js';
import type { Command } from './arguments.js';
import { identityOf, identityOfInput, writeWhole } from './files.js';
import { outputOf, snapshotInput } from './output.js';
import type { Terminal } from './terminal.js';

interface Task {
  input: string;
  /** Below the output folder, without the output's own extension. */
  name: string;
}

/** Files under way for each worker, so that one is read or written while another converts. */
const TASKS_PER_WORKER = 2;
const NAMED_SKIPS = 5;
const EXTENSIONS: Partial<Record<Command['view'], string>> = {
  markdown: 'md',
  'plain-text': 'txt',
  'detect-only': 'txt',
};

/** The documents in a folder. Hidden files, Office's lock files, linked folders and the output folder are passed over. */
async function* documentsIn(folder: string, name: string, outDir: string, skipped: string[]): AsyncGenerator<Task> {
  const entries = await readdir(folder, { withFileTypes: true }).catch(() => undefined);
  // It then fails as an input, with the cause.
  if (!entries) yield { input: folder, name };
  for (const entry of entries?.sort((a, b) => (a.name < b.name ? -1 : 1)) ?? []) {
    const task = { input: join(folder, entry.name), name: join(name, entry.name) };
    if (/^(?:\.|~\$)/.test(entry.name) || resolve(task.input) === outDir || isEarlierOutput(task, outDir)) continue;
    if (entry.isDirectory()) yield* documentsIn(task.input, task.name, outDir, skipped);
    else if (findFormat(extensionOf(entry.name) ?? '')) yield task;
    else skipped.push(task.input);
  }
}

/** Converting a folder into itself a second time must not make `a.pdf.md.md`. */
const isEarlierOutput = ({ input, name }: Task, outDir: string) =>
  resolve(input) === join(outDir, name) &&
  name.endsWith('.md') &&
  findFormat(extensionOf(name.slice(0, -3)) ?? '') !== undefined;

async function plan(inputs: string[], outDir: string, skipped: string[]): Promise<Task[]> {
  const tasks: Task[] = [];
  for (const input of new Set(inputs.map((given) => (/^(?:file:|~)/i.test(given) ? toPath(given) : given)))) {
    if (input === '-') tasks.push({ input, name: 'stdin' });
    else if (isWebUrl(input)) {
      tasks.push({ input, name: basename(input.replace(/[?#].*/s, '')).replace(/[^\w.%-]/g, '_') });
    } else if (!(await stat(input).catch(() => undefined))?.isDirectory()) tasks.push({ input, name: basename(input) });
    else for await (const task of documentsIn(input, '', outDir, skipped)) tasks.push(task);
  }
  return tasks;
}

/** Gives the later of two tasks with one name a number. Some file systems ignore letter case and normal form. */
function separateNames(tasks: Task[], terminal: Terminal): void {
  const keyOf = (name: string) => name.normalize().toLowerCase();
  const wanted = new Set(tasks.map(({ name }) => keyOf(name)));
  const copies = new Map<string, number>();
  for (const task of tasks) {
    const key = keyOf(task.name);
    let copy = (copies.get(key) ?? 0) + 1;
    while (copy > 1 && wanted.has(`${key}.${copy}`)) copy++;
    copies.set(key, copy);
    if (copy === 1) continue;
    task.name += `.${copy}`;
    terminal.say(`${task.input}: another input has its name, so it is written as ${task.name}`);
  }
}

/** Converts every input into `outDir`, going on past failures. Resolves with whether all were converted. */
export async function runBatch(engine: Engine, command: Command, outDir: string, terminal: Terminal): Promise<boolean> {
  const skipped: string[] = [];
  const tasks = await plan(command.inputs, resolve(outDir), skipped);
  separateNames(tasks, terminal);
  const inputs = new Set(await Promise.all(tasks.map(({ input }) => identityOfInput(input).catch(() => undefined))));
  const failed: string[] = [];
  let done = 0;

  async function convert({ input, name }: Task): Promise<void> {
    const path = join(outDir, `${name}.${EXTENSIONS[command.view] ?? 'json'}`);
    const replaced = await identityOf(path);
    if (replaced && inputs.has(replaced)) {
      throw inputError('output_is_input', `Its output, ${path}, is one of the inputs.`, 'Choose another --out-dir.');
    }
    const say = (message: string) => terminal.say(`${input}: ${message}`);
    await writeWhole(path, outputOf(await snapshotInput(input), { engine, command, base: dirname(path), say }));
  }

  const queue = tasks.values();
  async function lane(): Promise<void> {
    for (const task of queue) {
      terminal.progress(`${done} of ${plural(tasks.length, 'file')}: ${task.name}`);
      await convert(task).catch((error: unknown) => {
        failed.push(task.input);
        terminal.say(`${task.input}: ${describe(diagnose(error))}`);
      });
      done++;
    }
  }
  await Promise.all(Array.from({ length: engine.pool.size * TASKS_PER_WORKER }, lane));

  if (skipped.length > 0) {
    const names = skipped.slice(0, NAMED_SKIPS).join(', ') + (skipped.length > NAMED_SKIPS ? ', …' : '');
    terminal.say(
      `passed over ${plural(skipped.length, 'file')} with no known extension (name one to convert it): ${names}`,
    );
  }
  if (failed.length > 0) {
    terminal.say(`${failed.length} of ${plural(tasks.length, 'file')} failed: ${failed.join(', ')}`);
  }
  if (tasks.length === 0) terminal.say('no document was found.');
  return failed.length === 0 && tasks.length > 0;
}
