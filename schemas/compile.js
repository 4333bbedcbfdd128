// Writes lib/generated/ from the schemas: ajv's validators as code, their types, and the list of tools.
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';

const here = new URL('.', import.meta.url);
const out = new URL('../lib/generated/', here);
const read = (path) => JSON.parse(readFileSync(new URL(path, here), 'utf8'));
const namesIn = (folder) => readdirSync(new URL(folder, here)).map((file) => file.replace(/\.json$/, ''));
const pascal = (name) => name.replace(/(?:^|_)(.)/g, (_, letter) => letter.toUpperCase());

/** A tool as tools/list shows it, with its groups of arguments merged in. */
function loadTool(name) {
  const { title, description, annotations, allOf, properties, required } = read(`tools/${name}.json`);
  const [first, ...groups] = allOf.map(({ $ref }) => read('arguments.json').$defs[$ref.split('/').at(-1)].properties);
  const merged = Object.assign({}, first, properties, ...groups);
  const inputSchema = {
    type: 'object',
    properties: merged,
    ...(required && { required }),
    additionalProperties: false,
  };
  return { name, title, description, inputSchema, annotations };
}

async function validators(schemas) {
  const { Ajv2020 } = await import('ajv/dist/2020.js');
  const { default: standalone } = await import('ajv/dist/standalone/index.js');
  const ajv = new Ajv2020({ allowUnionTypes: true, code: { source: true, esm: true, lines: true } });
  for (const [name, schema] of schemas) ajv.addSchema(schema, name);
  const code = standalone(ajv, Object.fromEntries(schemas.map(([name]) => [`check${name}`, name])));
  // Even as a module, ajv's output calls require for its few helpers.
  return `// @ts-nocheck\nimport { createRequire } from 'node:module';\nconst require = createRequire(import.meta.url);\n${code}\n`;
}

async function generate() {
  const { compile } = await import('json-schema-to-typescript');
  const tools = namesIn('tools').map(loadTool);
  const schemas = [
    ['Message', read('jsonrpc.json')],
    ...namesIn('methods').map((name) => [`${pascal(name)}Params`, read(`methods/${name}.json`)]),
    ...tools.map(({ name, inputSchema }) => [`${pascal(name)}Arguments`, inputSchema]),
  ];
  const types = await Promise.all(
    schemas.map(([name, schema]) => compile(schema, name, { format: false, bannerComment: '' })),
  );
  const typed = schemas.map(
    ([name]) => `export const is${name} = checks.check${name} as unknown as Validator<${name}>;`,
  );
  const table = tools.map(
    (tool) => `{ definition: ${JSON.stringify(tool)}, validate: is${pascal(tool.name)}Arguments }`,
  );
  mkdirSync(out, { recursive: true });
  writeFileSync(new URL('checks.ts', out), await validators(schemas));
  const source = [
    "import type { ToolSchema, Validator } from '../validation.js';",
    "import * as checks from './checks.js';",
    ...types,
    ...typed,
    `export const TOOLS: readonly ToolSchema[] = [\n${table.join(',\n')}\n];`,
  ];
  writeFileSync(new URL('version.ts', out), `export const VERSION: string = '${read('../package.json').version}';\n`);
  writeFileSync(new URL('schemas.ts', out), source.join('\n'));
}

const inputs = ['../package.json', '.', ...readdirSync(here, { recursive: true })].map((path) => new URL(path, here));
const target = new URL('schemas.ts', out);
if (!existsSync(target) || inputs.some((input) => statSync(input).mtimeMs > statSync(target).mtimeMs)) await generate();
