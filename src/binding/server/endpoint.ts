import type { Envelope } from '../../protocol/envelope';
import type { EventLog } from './event-log';

/** What one bearer token gives access to. */
export interface Endpoint {
  token: string;
  /** Whether a browser extension may call. A web page never may. */
  acceptsExtensions: boolean;
  maxBodyBytes: number;
  /** Without it, bodies are not walked to measure their depth. */
  maxNesting?: number;
  /** `sessionId` is from the path. A thrown `Fault` becomes an `error` envelope. */
  answer(message: Envelope, sessionId: string | undefined): Envelope | Promise<Envelope>;
  /** The events for a stream that is opening, if the session is known. `closed` aborts when that stream ends. */
  events(sessionId: string, closed: AbortSignal): EventLog | undefined;
}
