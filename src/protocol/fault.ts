import { messageOf } from './problem';
import { z } from './zod';

export const faultPayload = z.object({
  code: z.enum([
    'invalid_message',
    'bad_request',
    'unknown_session',
    'session_not_active',
    'permission_denied',
    'unsupported_version',
    'unknown_message_type',
    'rate_limited',
    'runtime_unavailable',
    'internal_error',
  ]),
  message: z.string(),
  detail: z.record(z.string(), z.unknown()).optional(),
});
export type FaultPayload = z.infer<typeof faultPayload>;
export type FaultCode = FaultPayload['code'];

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

/** Parses `value`, or throws a fault that names the first wrong field, below `path`. */
export function parse<T>(schema: z.ZodType<T>, value: unknown, path: string, code: FaultCode = 'bad_request'): T {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  const field = [path, ...(issue?.path ?? []).map(String)].filter(Boolean).join('.');
  throw new Fault(code, `${field}: ${issue?.message}`, { field });
}
