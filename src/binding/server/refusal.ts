import { Fault, type FaultCode } from '../../protocol/fault';

/** A transport fault (HB §7): the only kind that gets a status other than 200. */
export class Refusal extends Fault {
  constructor(
    readonly status: 400 | 401 | 403 | 404 | 410 | 413 | 415 | 429 | 503,
    code: FaultCode,
    message: string,
    detail?: Record<string, unknown>,
  ) {
    super(code, message, detail);
  }
}

/** Names the limit that a request went past. Nothing was done with that request. */
export function overLimit(limit: string, message: string): Refusal {
  return new Refusal(429, 'rate_limited', message, { limit, delivery: 'none' });
}
