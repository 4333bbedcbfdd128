/** This process's Tesseract threads: kept warm, used one job at a time, and never a reason to stay alive. */
import type { Worker as Thread } from 'node:worker_threads';
import { createWorker, type Line, OEM, type Worker } from 'tesseract.js';
import { messageOf } from '../../document/diagnostics.js';
import { program } from '../../locations.js';
import { type Grey, toPgm } from './grey.js';

/** Tesseract's page segmentation modes: find the columns, or take it all for one block. */
const SEGMENTATION = { page: '3', block: '6' };
/** A thread holds some 150 MB. Two serve English and Chinese. */
const MOST_THREADS = 2;

export class OcrTimeout extends Error {}

const workers = new Map<string, Promise<Worker>>();

function start(languages: string): Promise<Worker> {
  return new Promise<Worker>((resolve, reject) => {
    const options = {
      workerPath: program('ocr-thread'),
      // Any local path keeps it from downloading.
      langPath: '.',
      cacheMethod: 'none',
      errorHandler: reject,
    };
    createWorker(languages, OEM.LSTM_ONLY, options).then(resolve, reject);
  }).then((worker) => {
    // While a job runs, its timer keeps the process alive.
    (worker as Worker & { worker: Thread }).worker.on('error', () => stop(languages)).unref();
    return worker;
  });
}

function stop(languages: string): void {
  workers
    .get(languages)
    ?.then((worker) => worker.terminate())
    .catch(() => undefined);
  workers.delete(languages);
}

function workerFor(languages: string): Promise<Worker> {
  const worker = workers.get(languages) ?? start(languages);
  workers.delete(languages);
  for (const oldest of [...workers.keys()].slice(0, -(MOST_THREADS - 1))) stop(oldest);
  workers.set(languages, worker);
  return worker;
}

/** Starts a thread ahead of need, so that it loads while the picture is prepared. */
export function warmUp(languages: string): void {
  workerFor(languages).catch(() => stop(languages));
}

export type Read = (grey: Grey, languages: string, as: keyof typeof SEGMENTATION, dpi: number) => Promise<Line[]>;

async function readWithin(ms: number, ...[grey, languages, as, dpi]: Parameters<Read>): Promise<Line[]> {
  let timer: NodeJS.Timeout | undefined;
  const deadline = new Promise<never>((_, reject) => (timer = setTimeout(() => reject(new OcrTimeout()), ms)));
  const settings: object = { tessedit_pageseg_mode: SEGMENTATION[as], user_defined_dpi: String(dpi) };
  try {
    const job = workerFor(languages).then((worker) =>
      worker.recognize(toPgm(grey), settings, { blocks: true, text: false }),
    );
    const { data } = await Promise.race([job, deadline]);
    return (data.blocks ?? []).flatMap((block) => block.paragraphs).flatMap((paragraph) => paragraph.lines);
  } catch (error) {
    stop(languages);
    throw error instanceof OcrTimeout ? error : new Error(`OCR failed: ${messageOf(error)}`);
  } finally {
    clearTimeout(timer);
  }
}

let queue: Promise<unknown> = Promise.resolve();

/** Runs `job` after those before it. Its reading throws an OcrTimeout once `ms` have passed since its turn came. */
export function withTesseract<T>(ms: number, job: (read: Read) => Promise<T>): Promise<T> {
  const result = queue.then(() => {
    const end = performance.now() + ms;
    return job(async (...request) => {
      if (performance.now() >= end) throw new OcrTimeout();
      return readWithin(end - performance.now(), ...request);
    });
  });
  queue = result.catch(() => undefined);
  return result;
}
