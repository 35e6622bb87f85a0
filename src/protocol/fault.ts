import { Fault } from './fault-error';
import { z } from './zod';

export { Fault };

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

/** Parses `value`, or throws a fault that names the first wrong field, below `path`. */
export function parse<T>(schema: z.ZodType<T>, value: unknown, path: string, code: FaultCode = 'bad_request'): T {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  const field = [path, ...(issue?.path ?? []).map(String)].filter(Boolean).join('.');
  throw new Fault(code, `${field}: ${issue?.message}`, { field });
}
