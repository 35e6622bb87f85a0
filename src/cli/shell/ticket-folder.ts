import { existsSync, linkSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { SessionTicket } from '../../client';
import { agentsFolder } from '../../home/folders';
import type { TicketStore } from '../../tools/connection';

/** Far longer than the browser keeps a session that nobody uses. */
const KEPT_MS = 24 * 3_600_000;
const TICKET = 'ticket-1.json';
const CURSOR = 'cursor-1.json';
/** Files are overwritten in place: emptying one first takes longer, and would show another command nothing. */
const FILE_LENGTH = 512;

/**
 * Where the commands of one name, relay and browser find their one session. It is only a cache, so what cannot be read
 * is absent, and what cannot be written is not kept.
 */
export class TicketFolder implements TicketStore {
  readonly #path: string;
  #cursor: string | undefined;
  hasLostTab = false;

  constructor(key: string[]) {
    const spelt = key.map((part) =>
      part.toLowerCase().replace(/[^a-z\d]/gu, (each) => `_${each.codePointAt(0)?.toString(36)}`),
    );
    this.#path = join(agentsFolder(), 'sessions', spelt.join('-').slice(0, 240));
  }

  read(): SessionTicket | undefined {
    const ticket = this.#read(TICKET);
    if (!ticket?.sessionId || !ticket.resumeToken || !ticket.heartbeatMs) return undefined;
    const latest = this.#read(CURSOR);
    const own = latest?.sessionId === ticket.sessionId ? latest : undefined;
    this.#cursor = own?.cursor;
    this.hasLostTab = own?.hasLostTab === true;
    return { ...ticket, cursor: this.#cursor };
  }

  claim(ticket: SessionTicket): SessionTicket | undefined {
    quietly(() => this.#sweep());
    quietly(() => mkdirSync(this.#path, { recursive: true, mode: 0o700 }));
    if (this.#isBroken()) quietly(() => rmSync(join(this.#path, TICKET)));
    // Of several commands at once, one makes the link.
    const draft = this.#write(`${process.pid}.tmp`, ticket);
    quietly(() => linkSync(draft, join(this.#path, TICKET)));
    quietly(() => rmSync(draft));
    return this.read();
  }

  /** It has a file of its own, so that a slow command never brings back a ticket that another has replaced. */
  update({ sessionId, cursor }: SessionTicket, hasLostTab: boolean): void {
    if (cursor !== this.#cursor || hasLostTab !== this.hasLostTab)
      this.#write(CURSOR, { sessionId, cursor, hasLostTab });
  }

  remove({ sessionId }: SessionTicket): void {
    if (this.read()?.sessionId === sessionId) quietly(() => rmSync(join(this.#path, TICKET)));
  }

  #isBroken(): boolean {
    return quietly(() => statSync(join(this.#path, TICKET))) !== undefined && !this.read();
  }

  #read(name: string): (SessionTicket & { hasLostTab?: boolean }) | undefined {
    return quietly(() => JSON.parse(readFileSync(join(this.#path, name), 'utf8')));
  }

  #write(name: string, content: object): string {
    const path = join(this.#path, name);
    const options = { mode: 0o600, flag: existsSync(path) ? 'r+' : 'w' };
    quietly(() => writeFileSync(path, JSON.stringify(content).padEnd(FILE_LENGTH), options));
    return path;
  }

  #sweep(): void {
    for (const name of readdirSync(dirname(this.#path))) {
      const path = join(dirname(this.#path), name);
      if (Date.now() - (quietly(() => statSync(join(path, CURSOR))) ?? statSync(path)).mtimeMs > KEPT_MS)
        rmSync(path, { recursive: true, force: true });
    }
  }
}

function quietly<T>(job: () => T): T | undefined {
  try {
    return job();
  } catch {
    return undefined;
  }
}
