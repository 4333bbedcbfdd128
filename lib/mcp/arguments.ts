import { inputError } from '../document/diagnostics.js';
import { clip } from '../document/excerpt.js';
import type { ArgumentSchema, ToolSchema } from '../validation.js';

const SHOWN_CHARS = 60;

function valid({ type, enum: choices, minimum, maximum, minLength, items }: ArgumentSchema): string {
  if (choices) return `one of ${choices.join(', ')}`;
  if (items) return `an array, each item ${valid(items)}`;
  if (type === 'integer') return `an integer from ${minimum}${maximum === undefined ? ' up' : ` to ${maximum}`}`;
  return type === 'boolean' ? 'true or false' : `a ${minLength ? 'non-empty ' : ''}${type}`;
}

/** The arguments of a call, once the tool's schema allows them. A failure names the argument and what would be valid. */
export function checkArguments({ definition, validate }: ToolSchema, given: Record<string, unknown>): object {
  const { properties } = definition.inputSchema;
  // Models write null for an argument that they do not use, and a number for a single page.
  const args = Object.fromEntries(
    Object.entries(given).filter(([name, value]) => value !== null || !Object.hasOwn(properties, name)),
  );
  if (Number.isInteger(args.pages)) args.pages = String(args.pages);
  if (validate(args)) return args;
  const { keyword, params, instancePath } = validate.errors![0]!;
  if (keyword === 'additionalProperties') {
    const name = clip(String(params.additionalProperty), SHOWN_CHARS);
    throw inputError(
      'bad_argument',
      `${name}: ${definition.name} has no such argument.`,
      `It takes ${Object.keys(properties).join(', ')}.`,
    );
  }
  const name = keyword === 'required' ? String(params.missingProperty) : instancePath.split('/')[1]!;
  const problem =
    keyword === 'required' ? 'it is required' : `${clip(JSON.stringify(given[name]), SHOWN_CHARS)} is not valid`;
  throw inputError('bad_argument', `${name}: ${problem}.`, `Give ${valid(properties[name]!)}.`);
}

/** Schemas cannot say this, since model APIs reject a root oneOf. */
export function exactlyOne<Args>(args: Args, first: keyof Args & string, second: keyof Args & string): void {
  if ((args[first] === undefined) !== (args[second] === undefined)) return;
  throw inputError(
    'bad_argument',
    `Give exactly one of ${first} and ${second}; the call has ${args[first] === undefined ? 'neither' : 'both'}.`,
  );
}
