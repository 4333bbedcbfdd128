/** The shapes of what the build makes from schemas/. */
import type { ErrorObject } from 'ajv';

export interface Validator<T> {
  (value: unknown): value is T;
  errors?: ErrorObject[] | null;
}

export interface ArgumentSchema {
  type: string;
  description?: string;
  enum?: string[];
  minimum?: number;
  maximum?: number;
  minLength?: number;
  items?: ArgumentSchema;
}

export interface ToolSchema {
  definition: {
    name: string;
    title: string;
    description: string;
    inputSchema: {
      type: 'object';
      properties: Record<string, ArgumentSchema>;
      required?: string[];
      additionalProperties: false;
    };
    annotations: Record<string, boolean>;
  };
  validate: Validator<object>;
}

/** Why `validate` last said no, about a value called `subject`. */
export function firstProblem({ errors }: Validator<unknown>, subject: string): string {
  const { instancePath = '', message, params } = errors?.[0] ?? {};
  const allowed = params && 'allowedValue' in params ? ` ${JSON.stringify(params.allowedValue)}` : '';
  return `${subject}${instancePath.replaceAll('/', '.').replaceAll('~1', '/')} ${message}${allowed}`;
}
