import { EventLog } from '../binding/server/event-log';

/** An event log for each session that the extension has. The logs outlive a link. */
export class SessionLogs {
  readonly #logs = new Map<string, EventLog>();

  of(sessionId: string | undefined): EventLog | undefined {
    return sessionId === undefined ? undefined : this.#logs.get(sessionId);
  }

  keepOnly(sessionIds: readonly string[]): void {
    const live = new Set(sessionIds);
    for (const [sessionId, log] of this.#logs) {
      if (live.has(sessionId)) continue;
      log.close();
      this.#logs.delete(sessionId);
    }
    for (const sessionId of live) {
      if (!this.#logs.has(sessionId)) this.#logs.set(sessionId, new EventLog());
    }
  }
}
