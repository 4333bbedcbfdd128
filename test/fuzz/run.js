// The long run of damaged input. It exits with 1 if any case ends in neither a result nor a clear refusal.
import { mkdirSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { Converter } from '#lib/index.js';
import { fixture } from '../support/convert.js';
import { seeded } from '../support/random.js';
import { DOCUMENTS, documentTarget, filesIn, plainPdf } from './documents.js';
import { judgeGrowth } from './growth.js';
import { protocolTargets } from './protocol.js';
import { SHAPES } from './shapes.js';

const USAGE = `node test/fuzz/run.js [SEED] [--cases N] [--seconds N] [--only WORD] [--folder DIR]... [--shapes]
Each target gets N cases (300), from SEED (1) on, unless the seconds (600) run out first.
--only picks targets by name, and --folder damages the files in DIR instead of the fixtures.
--shapes then tries each awkward shape, up to its full size, which takes some minutes more.`;

/** Far below the product's own limits, and far above what any of these small files needs. */
const WORKER = { workers: 1, jobMs: 30_000, workerBytes: 1024 ** 3, cacheBytes: 1 };
const OCR_SHARE = 0.05;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    cases: { type: 'string', default: '300' },
    seconds: { type: 'string', default: '600' },
    only: { type: 'string', default: '' },
    folder: { type: 'string', multiple: true },
    shapes: { type: 'boolean' },
  },
});
const [firstSeed, cases, seconds] = [positionals[0] ?? 1, values.cases, values.seconds].map(Number);
if (![firstSeed, cases, seconds].every(Number.isInteger)) throw new Error(USAGE);

const converter = new Converter(WORKER);
const protocol = await protocolTargets();
const targets = values.folder ? [] : Object.entries(protocol.targets).filter(([name]) => name.includes(values.only));
const files = values.folder?.flatMap(filesIn) ?? [
  ...[DOCUMENTS, fixture('pdf'), fixture('scans')].flatMap(filesIn),
  plainPdf,
];
for (const file of files.filter(({ name }) => name.includes(values.only))) {
  targets.push([file.name, await documentTarget(converter, file, OCR_SHARE)]);
}

const outcomes = { faults: 0 };
const count = (outcome) => (outcomes[outcome] = (outcomes[outcome] ?? 0) + 1);
const kinds = new Set();

/** The first fault of each kind is shown, and its input is kept. */
function report(name, seed, fault, input = '') {
  const kind = `${name} ${fault.replace(/\d+|".*"/g, '').slice(0, 200)}`;
  if (kinds.has(kind)) return;
  kinds.add(kind);
  const folder = join(tmpdir(), 'moonbitmark-fuzz');
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, `${seed}-${name}`), input);
  console.log(`FAULT ${name}, seed ${seed}: ${fault.slice(0, 600)}\n  input: ${join(folder, `${seed}-${name}`)}`);
}

const end = Date.now() + seconds * 1000;
let seed = firstSeed;
for (; seed < firstSeed + cases && Date.now() < end; seed++) {
  for (const [name, target] of targets) {
    const { outcome, fault, input } = await target(seeded(seed)).catch((error) => ({ fault: error.stack }));
    count(fault ? 'faults' : outcome);
    if (fault) report(name, seed, fault, input);
  }
}

converter.close();
await protocol.close();

const shapes = values.shapes ? SHAPES.filter(([name, shape]) => `${name} ${shape}`.includes(values.only)) : [];
for (const shape of shapes) {
  const { fault } = await judgeGrowth(shape);
  count(fault ? 'faults' : 'linear');
  if (fault) console.log(`FAULT ${shape[0]}, ${shape[1]}: ${fault}`);
}

console.log(`${targets.length} targets with seeds ${firstSeed} to ${seed - 1}, ${shapes.length} shapes:`, outcomes);
process.exitCode = outcomes.faults > 0 || targets.length + shapes.length === 0 ? 1 : 0;
