// Loads a bundle with the bytecode that the build saved beside it, since parsing it takes as long as starting Node.
const { existsSync, readFileSync, writeFileSync } = require('node:fs');
const { createRequire, wrap } = require('node:module');
const { Script } = require('node:vm');

const loaded = new Map();

const compile = (path, cachedData) => new Script(wrap(readFileSync(path, 'utf8')), { filename: path, cachedData });

/** Bytecode suits only the build of Node that made it. */
const bytecodeOf = (path) => `${path}.${process.version}-${process.arch}.bytecode`;

const saveBytecode = (path) => writeFileSync(bytecodeOf(path), compile(path).createCachedData());

function run(path) {
  const module = { exports: {} };
  const requireFrom = createRequire(path);
  const loadFrom = (id) => (id.startsWith('./') ? load(requireFrom.resolve(id)) : requireFrom(id));
  const bytecode = existsSync(bytecodeOf(path)) ? readFileSync(bytecodeOf(path)) : undefined;
  compile(path, bytecode).runInThisContext()(module.exports, loadFrom, module, path);
  return module.exports;
}

function load(path) {
  // Coverage needs Node's own loader, which finds the source maps.
  if (process.env.NODE_V8_COVERAGE) return require(path);
  if (!loaded.has(path)) loaded.set(path, run(path));
  return loaded.get(path);
}

module.exports = { load, saveBytecode };
