import { randomBytes } from 'node:crypto';
import type { Envelope } from '../../protocol/envelope';
import { limits } from '../../protocol/limits';

const defaultKeep = { events: limits.keptEvents, bytes: limits.keptEventBytes };

interface Entry {
  envelopeId: string;
  /** As bytes: off the heap, and ready for any number of sockets. */
  frame: Buffer;
}

/**
 * One session's recent events, as SSE frames. A position counts the events before it, and a reader holds
 * nothing but its position, so a slow one costs no memory.
 */
export class EventLog {
  /** Tells our cursors from those of another session, or of a server that has since restarted. */
  readonly #epoch = randomBytes(6).toString('hex');
  readonly #entries: Entry[] = [];
  readonly #envelopeIds = new Set<string>();
  readonly #watchers = new Set<() => void>();
  #start = 0;
  #lostUntil = 0;
  #bytes = 0;
  #closed = false;

  constructor(private readonly keep: { events: number; bytes: number } = defaultKeep) {}

  /** The cursor after the newest event. */
  get cursor(): string {
    return `${this.#epoch}-${this.#end}`;
  }

  get closed(): boolean {
    return this.#closed;
  }

  get size(): { events: number; bytes: number } {
    return { events: this.#entries.length, bytes: this.#bytes };
  }

  get #end(): number {
    return this.#start + this.#entries.length;
  }

  /** Adds an event, unless one with its envelope id is kept already. */
  append(event: Envelope): void {
    if (this.#envelopeIds.has(event.id)) return;
    const frame = ownBytes(`event: uiap\nid: ${this.#epoch}-${this.#end + 1}\ndata: `, JSON.stringify(event), '\n\n');
    this.#entries.push({ envelopeId: event.id, frame });
    this.#envelopeIds.add(event.id);
    this.#bytes += frame.length;
    while (this.#entries.length > 1 && (this.#entries.length > this.keep.events || this.#bytes > this.keep.bytes)) {
      this.loseOldest();
    }
    this.#notify();
  }

  /** Where a stream starts, or nothing if it could not go on from `cursor` without a gap. */
  positionOf(cursor: string | undefined): number | undefined {
    if (cursor === undefined) return this.#start;
    const position = Number.parseInt(cursor.slice(this.#epoch.length + 1), 10);
    const isOurs = cursor === `${this.#epoch}-${position}`;
    return isOurs && position >= this.#start && position <= this.#end ? position : undefined;
  }

  /** The frames from `position` on, until they pass `enoughBytes`. Nothing if the first is no longer kept. */
  read(position: number, enoughBytes: number): Buffer[] | undefined {
    if (position < this.#start) return undefined;
    const frames: Buffer[] = [];
    for (let index = position - this.#start, bytes = 0; bytes < enoughBytes; index++) {
      const entry = this.#entries[index];
      if (!entry) break;
      frames.push(entry.frame);
      bytes += entry.frame.length;
    }
    return frames;
  }

  /** Whether the event at `position` had to go for lack of room. */
  hasLost(position: number): boolean {
    return position < this.#lostUntil;
  }

  /** Calls `watcher` when an event comes or is lost, and on closing, until the returned function is called. */
  watch(watcher: () => void): () => void {
    this.#watchers.add(watcher);
    return () => this.#watchers.delete(watcher);
  }

  loseOldest(): void {
    this.release(this.#start + 1);
    this.#lostUntil = this.#start;
    this.#notify();
  }

  /** Lets go of the events before `position`, which nobody needs any more. */
  release(position = this.#end): void {
    while (this.#start < position) {
      const oldest = this.#entries.shift();
      if (!oldest) return;
      this.#envelopeIds.delete(oldest.envelopeId);
      this.#bytes -= oldest.frame.length;
      this.#start++;
    }
  }

  /** Streams end once they have delivered what is logged. */
  close(): void {
    this.#closed = true;
    this.#notify();
  }

  #notify(): void {
    for (const watcher of this.#watchers) watcher();
  }
}

// Not from Node's shared pool, where one small frame would keep a whole slab alive.
function ownBytes(...parts: string[]): Buffer {
  const bytes = Buffer.allocUnsafeSlow(parts.reduce((sum, part) => sum + Buffer.byteLength(part), 0));
  let at = 0;
  for (const part of parts) at += bytes.write(part, at);
  return bytes;
}
