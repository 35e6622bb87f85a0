import type { RuntimeError } from './action';

/** A runtime error (AR §6.4) on its way to an `action.result`. */
export class Problem extends Error {
  readonly error: RuntimeError;

  constructor(code: RuntimeError['code'], message: string, detail?: Record<string, unknown>) {
    super(message);
    this.error = { code, message, detail };
  }

  static of({ code, message, detail }: RuntimeError): Problem {
    return new Problem(code, message, detail);
  }
}
