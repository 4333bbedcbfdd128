/** Other converters, run as programs on a private copy of the document. */
import { execFile } from 'node:child_process';
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { clip, oneLine } from '../../document/excerpt.js';
import { LIMITS } from '../../limits.js';

export type ProgramName = 'markitdown' | 'docling';

interface Program {
  formats: string[];
  args(input: string, folder: string): string[];
  /** The file that it writes in its folder, if not stdout. */
  output?: string;
}

export const PROGRAMS: Record<ProgramName, Program> = {
  markitdown: {
    formats: [
      'pdf',
      'docx',
      'pptx',
      'xlsx',
      'xls',
      'epub',
      'html',
      'csv',
      'json',
      'xml',
      'ipynb',
      'msg',
      'markdown',
      'text',
    ],
    args: (input) => [input],
  },
  docling: {
    formats: ['pdf', 'docx', 'pptx', 'xlsx', 'html', 'csv', 'markdown'],
    args: (input, folder) => [
      input,
      '--to',
      'md',
      '--no-ocr',
      '--image-export-mode',
      'placeholder',
      '--output',
      folder,
    ],
    output: 'document.md',
  },
};

/** Keeps them from fetching models, and their output in UTF-8. */
const OFFLINE = { HF_HUB_OFFLINE: '1', HF_HUB_DISABLE_TELEMETRY: '1', PYTHONIOENCODING: 'utf-8' };
const STDERR_CHARS = 300;

export class MissingProgram extends Error {}

export interface ProgramOptions {
  env: NodeJS.ProcessEnv;
  signal?: AbortSignal;
  timeoutMs?: number;
}

export async function runProgram(
  name: ProgramName,
  bytes: Buffer,
  extension: string,
  options: ProgramOptions,
): Promise<string> {
  const { signal, timeoutMs: timeout = LIMITS.baselineMs } = options;
  const program = PROGRAMS[name];
  const folder = await mkdtemp(join(tmpdir(), 'moonbitmark-'));
  try {
    const input = join(folder, `document.${extension}`);
    await writeFile(input, bytes);
    const out = join(folder, 'out');
    const settings = {
      env: { ...options.env, ...OFFLINE },
      cwd: folder,
      timeout,
      signal,
      killSignal: 'SIGKILL',
      maxBuffer: LIMITS.memberBytes,
    } as const;
    const running = promisify(execFile)(name, program.args(input, out), settings);
    running.child.stdin?.end();
    const { stdout } = await running.catch((error: unknown) => Promise.reject(explain(name, error, timeout)));
    if (!program.output) return stdout;
    return await readFile(join(out, program.output), 'utf8').catch(() =>
      Promise.reject(new Error(`${name} wrote no Markdown`)),
    );
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

function explain(name: string, error: unknown, timeoutMs: number): Error {
  const { code, killed, stderr = '' } = error as { code?: string | number; killed?: boolean; stderr?: string };
  if (code === 'ENOENT') return new MissingProgram(`${name} is not on PATH`);
  if (killed) return new Error(`${name} did not finish in ${timeoutMs / 1000} s`);
  return new Error(`${name} failed (${code}): ${clip(oneLine(stderr.trimEnd().split('\n').at(-1)!), STDERR_CHARS)}`);
}
