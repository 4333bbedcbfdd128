// node test/bench/run.js [peers] [interfaces] [tools] [growth] [command] [--only PATTERN] [--folder DIR]
import { availableParallelism, cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { compareInterfaces, compareTools, measureCommand, measureGrowth } from './ourselves.js';
import { comparePeers } from './peers.js';

const SUITES = {
  peers: comparePeers,
  interfaces: compareInterfaces,
  tools: compareTools,
  growth: measureGrowth,
  command: measureCommand,
};

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { only: { type: 'string' }, folder: { type: 'string' } },
});
const wanted = (name) => new RegExp(values.only ?? '', 'i').test(name);

console.log(`Node ${process.versions.node}, ${availableParallelism()} cores of ${cpus()[0].model}`);
for (const name of positionals.length > 0 ? positionals : ['peers']) {
  if (!(name in SUITES)) throw new Error(`There is no suite ${name}. There are: ${Object.keys(SUITES).join(', ')}.`);
  await SUITES[name](wanted, values.folder);
}
