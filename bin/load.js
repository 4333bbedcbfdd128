// Loads a bundle with the bytecode that the build saved beside it, since parsing it takes as long as starting Node.
// V8 passes over bytecode that another of its versions made.
const { readFileSync, writeFileSync } = require('node:fs');
const { createRequire, wrap } = require('node:module');
const { Script } = require('node:vm');

const loaded = new Map();

const compile = (path, cachedData) => new Script(wrap(readFileSync(path, 'utf8')), { filename: path, cachedData });

const saveBytecode = (path) => writeFileSync(`${path}.bytecode`, compile(path).createCachedData());

function run(path) {
  const module = { exports: {} };
  const requireFrom = createRequire(path);
  const loadFrom = (id) => (id.startsWith('./') ? load(requireFrom.resolve(id)) : requireFrom(id));
  compile(path, readFileSync(`${path}.bytecode`)).runInThisContext()(module.exports, loadFrom, module, path);
  return module.exports;
}

function load(path) {
  // Coverage needs Node's own loader, which finds the source maps.
  if (process.env.NODE_V8_COVERAGE) return require(path);
  if (!loaded.has(path)) loaded.set(path, run(path));
  return loaded.get(path);
}

module.exports = { load, saveBytecode };
