import type { RuntimeError } from './action';

/** A runtime error (AR §6.4) on its way to an `action.result`. */
export class Problem extends Error {
  readonly error: RuntimeError;

  constructor(code: RuntimeError['code'], message: string, detail?: Record<string, unknown>) {
    super(message);
    this.error = { code, message, detail };
  }

  static from(error: unknown): Problem {
    return error instanceof Problem ? error : new Problem('internal_runtime_error', messageOf(error));
  }

  static of({ code, message, detail }: RuntimeError): Problem {
    return new Problem(code, message, detail);
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
