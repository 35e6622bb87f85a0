// Getting and keeping the session of a plain `http@0.1` server.
import { type BindingClient, payloadOf, TransportError } from '../../binding/client';
import { type Author, identifier, PROFILE, VERSION } from '../../protocol/envelope';
import { Fault } from '../../protocol/fault';
import { defaults } from '../../protocol/limits';
import { z } from '../../protocol/zod';

export interface PlainSession {
  sessionId: string;
  resumeToken?: string | undefined;
  heartbeatMs: number;
  /** Of the last event taken. */
  cursor?: string | undefined;
  /** The runtime has, or had, this session. */
  isAdopted?: boolean;
}

const LEAST_HEARTBEAT_MS = 1000;

const initialized = z.object({
  sessionId: identifier,
  resumeToken: z.string().optional(),
  heartbeatMs: z.number().positive().catch(defaults.heartbeatMs),
});
const resumed = z.object({ resumeToken: z.string().optional(), cursor: z.coerce.string().nullish() });

/** Whether the server says that it does not have the session or the cursor. */
export function isLost(error: unknown): boolean {
  if (error instanceof TransportError) return error.status === 404 || error.status === 410;
  return error instanceof Fault && (error.code === 'unknown_session' || error.code === 'session_not_active');
}

export async function initialize(client: BindingClient, author: Author, signal: AbortSignal): Promise<PlainSession> {
  const offer = { supportedVersions: [VERSION], supportedProfiles: [PROFILE], peer: { name: 'UIAP Bridge' } };
  const answer = await client.send(author.request('session.initialize', offer), signal);
  const session = initialized.parse({ sessionId: answer.sessionId, ...payloadOf(answer) });
  return { ...session, heartbeatMs: Math.max(session.heartbeatMs, LEAST_HEARTBEAT_MS) };
}

/** Nothing if the server refuses. Throws if it could not be asked. */
export async function resume(
  client: BindingClient,
  author: Author,
  session: PlainSession,
  signal: AbortSignal,
): Promise<PlainSession | undefined> {
  const request = author.request('session.resume', { resumeToken: session.resumeToken }, session.sessionId);
  const answer = await client.send(request, signal).catch((error) => {
    if (!isLost(error)) throw error;
  });
  const given = answer?.type === 'session.resumed' ? resumed.safeParse(answer.payload).data : undefined;
  return (
    given && { ...session, resumeToken: given.resumeToken ?? session.resumeToken, cursor: given.cursor ?? undefined }
  );
}
