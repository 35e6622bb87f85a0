import type { Envelope } from '../../protocol/envelope';
import type { BodyLimits } from './body';
import type { BodyRoom } from './body-room';
import type { EventLog } from './event-log';
import type { Secret } from './secret';

/** What one bearer token gives access to. */
export interface Endpoint extends BodyLimits {
  /** Whether a browser extension may call. A web page never may. */
  acceptsExtensions: boolean;
  /** Without it, bodies are not walked to measure their depth. */
  maxNesting?: number;
  room?: BodyRoom;
  /** Aborts when the token is no longer valid, which ends the streams that it opened. */
  withdrawn?: AbortSignal;
  /** `sessionId` is from the path. A thrown `Fault` becomes an `error` envelope. */
  answer(message: Envelope, sessionId: string | undefined): Envelope | Promise<Envelope>;
  /**
   * The events for a stream that is opening, or nothing if the session is gone. It may throw a `Refusal`.
   * `closed` aborts when that stream ends.
   */
  events(sessionId: string, closed: AbortSignal): EventLog | undefined | Promise<EventLog | undefined>;
}

export interface SideCall {
  token: string;
  query: Record<string, string>;
  /** The one that the server listens on. */
  port: number;
  body(): Promise<Record<string, unknown>>;
}

export interface SideReply {
  status?: number;
  headers?: Record<string, string>;
  json: object;
}

/** A route beside the binding's, in plain JSON. */
export interface SideRoute {
  method: 'GET' | 'POST';
  path: string;
  acceptsExtensions: boolean;
  accepts(token: Secret): boolean;
  reply(call: SideCall): SideReply | Promise<SideReply>;
}
