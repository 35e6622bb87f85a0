import { VERSION } from './author';
import { Fault, parse } from './fault';
import { z } from './zod';

export { Author, MEDIA_TYPE, PROFILE, VERSION } from './author';

export const identifier = z.string().min(1).max(128);
export const dictionary = z.record(z.string(), z.unknown());

export const envelope = z.object({
  uiap: z.string(),
  kind: z.enum(['request', 'response', 'event', 'error']),
  type: identifier,
  id: identifier,
  ts: z.string().refine((ts) => !Number.isNaN(Date.parse(ts)), 'expected a time such as 2027-01-31T12:00:00Z'),
  source: z.object({ role: identifier, id: identifier }),
  sessionId: identifier.optional(),
  correlationId: identifier.optional(),
  payload: dictionary,
});
export type Envelope = z.infer<typeof envelope>;

export function parseEnvelope(value: unknown): Envelope {
  const message = parse(envelope, value, '', 'invalid_message');
  if (message.uiap !== VERSION) {
    throw new Fault('unsupported_version', `uiap: only version ${VERSION} is supported`, { field: 'uiap' });
  }
  return message;
}
