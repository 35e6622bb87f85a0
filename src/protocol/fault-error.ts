import type { FaultCode } from './fault';
import { messageOf } from './problem';

/** A protocol fault: thrown while handling a request, and answered as an `error` envelope. */
export class Fault extends Error {
  constructor(
    readonly code: FaultCode,
    message: string,
    readonly detail?: Record<string, unknown>,
  ) {
    super(message);
  }

  static from(error: unknown): Fault {
    return error instanceof Fault ? error : new Fault('internal_error', messageOf(error));
  }
}
