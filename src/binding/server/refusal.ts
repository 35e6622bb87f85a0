import { Fault, type FaultCode } from '../../protocol/fault';

/** A transport fault (HB §7): the only kind that gets a status other than 200. */
export class Refusal extends Fault {
  constructor(
    readonly status: 400 | 401 | 403 | 404 | 410 | 413 | 415,
    code: FaultCode,
    message: string,
  ) {
    super(code, message);
  }
}
