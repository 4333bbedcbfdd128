// Loads a bundle with the bytecode that the build saved beside it, since parsing it takes as long as starting Node.
const { existsSync, readFileSync, writeFileSync } = require('node:fs');
const { createRequire, wrap } = require('node:module');
const { Script } = require('node:vm');

const loaded = new Map();

/** Bytecode suits only the build of Node that made it. */
const bytecodeOf = (path) => `${path}.${process.version}-${process.arch}.bytecode`;

/** Saves what has been compiled of each loaded bundle, which is the functions that have run. */
function saveBytecode() {
  for (const [path, { script }] of loaded) writeFileSync(bytecodeOf(path), script.createCachedData());
}

function run(path) {
  const module = { exports: {} };
  const requireFrom = createRequire(path);
  const loadFrom = (id) => (id.startsWith('./') ? load(requireFrom.resolve(id)) : requireFrom(id));
  const cachedData = existsSync(bytecodeOf(path)) ? readFileSync(bytecodeOf(path)) : undefined;
  const script = new Script(wrap(readFileSync(path, 'latin1')), { filename: path, cachedData });
  script.runInThisContext()(module.exports, loadFrom, module, path);
  return { script, exports: module.exports };
}

function load(path) {
  // Coverage needs Node's own loader, which finds the source maps.
  if (process.env.NODE_V8_COVERAGE) return require(path);
  if (!loaded.has(path)) loaded.set(path, run(path));
  return loaded.get(path).exports;
}

module.exports = { bytecodeOf, load, saveBytecode };
