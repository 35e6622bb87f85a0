import { HomeFile, WrongField } from '../home/files';
import { messageOf } from '../protocol/problem';
import { z } from '../protocol/zod';

const notes = z.object({ sessions: z.record(z.string(), z.array(z.string())) });

const file = new HomeFile('sessions.json', (fields) => {
  const { data } = notes.safeParse(fields);
  if (!data) throw new WrongField('sessions', 'lists of ids');
  return data;
});

/**
 * Which pairing has which sessions. With them, a relay that has restarted can tell a session whose browser is still
 * away from one that is gone, even if some paired browser never comes back.
 */
export class SessionNotes {
  #sessions = new Map<string, string[]>();
  /** False if the notes were lost. The browsers tell it all again, so they are not worth refusing to start for. */
  #areWhole = true;

  constructor() {
    try {
      this.#sessions = new Map(Object.entries(file.read()?.sessions ?? {}));
    } catch {
      this.#areWhole = false;
    }
  }

  of(pairingId: string): string[] | undefined {
    return this.#sessions.get(pairingId) ?? (this.#areWhole ? [] : undefined);
  }

  set(pairingId: string, sessionIds: string[]): void {
    if (this.of(pairingId)?.join() === sessionIds.join()) return;
    if (sessionIds.length > 0) this.#sessions.set(pairingId, sessionIds);
    else this.#sessions.delete(pairingId);
    try {
      file.jot({ sessions: Object.fromEntries(this.#sessions) });
    } catch (error) {
      console.error(messageOf(error));
    }
  }
}
