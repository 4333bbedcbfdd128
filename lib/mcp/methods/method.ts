import type { Engine } from '../../engine/engine.js';
import { ErrorCode, RpcError } from '../../rpc/errors.js';
import { firstProblem, type Validator } from '../../validation.js';
import type { Environment } from '../settings.js';

export interface MethodContext {
  environment: Environment;
  /** Loaded on first use, so that the server answers its first message sooner. */
  engine(): Promise<Engine>;
  modern: boolean;
  signal: AbortSignal;
}

export type Method = (params: unknown, context: MethodContext) => Promise<object> | object;

export const invalidParams = (message: string) => new RpcError(ErrorCode.invalidParams, message);

/** A handler that sees only params which its schema allows. */
export function method<Params>(
  validate: Validator<Params>,
  handle: (params: Params, context: MethodContext) => Promise<object> | object,
): Method {
  return (params, context) => {
    if (!validate(params)) throw invalidParams(`Invalid params: ${firstProblem(validate, 'params')}.`);
    return handle(params, context);
  };
}

const CACHE_MS = 60 * 60 * 1000;

/** What the stateless revision adds to a result that a client may keep. */
export const cacheable = ({ modern }: MethodContext, cacheScope: 'public' | 'private' = 'public') =>
  modern ? { ttlMs: cacheScope === 'public' ? CACHE_MS : 0, cacheScope } : {};
