import type { ParamsOf, PrepareRequest } from '../messaging/frame';
import { Problem } from '../protocol/problem';
import type { Page } from './page';
import { readFor } from './targets/reading';
import type { Ticket } from './ticket';

const overtaken = () =>
  new Problem('stale_target', 'The page changed before the action could run.', { reason: 'changed' });

/** Holds a document's one ticket. Requests wait for the page to be read, so a later one may overtake an earlier. */
export class TicketDesk {
  #held: { id: string; ticket: Ticket } | undefined;
  /** Counts the requests that begin or stop an action's work here. */
  turn = 0;

  constructor(private readonly page: Page) {}

  get element(): Element | undefined {
    return this.#held?.ticket.element;
  }

  isAt(turn: number): boolean {
    return turn === this.turn;
  }

  /** Nothing that is waiting here will be done. Gives the turn that begins. */
  clear(): number {
    this.#held = undefined;
    return ++this.turn;
  }

  async issue({ ticketId, thorough, ...intent }: PrepareRequest): Promise<Ticket> {
    const turn = this.clear();
    const { Ticket } = await import('./ticket');
    await readFor(this.page, intent, thorough, () => !this.isAt(turn));
    if (!this.isAt(turn)) throw overtaken();
    if (thorough) this.page.graph.rereadAll();
    this.#held = { id: ticketId, ticket: new Ticket(this.page, intent) };
    return this.#held.ticket;
  }

  /** Gives a ticket out once. */
  async take({ ticketId, watch, notAfter }: ParamsOf<'perform'>): Promise<Ticket> {
    if (this.#held?.id !== ticketId) throw overtaken();
    const { turn } = this;
    const { ticket } = this.#held;
    this.#held = undefined;
    // Signals speak of the whole page.
    await readFor(this.page, ticket.intent, watch.signals.length > 0, () => !this.isAt(turn) || Date.now() > notAfter);
    if (!this.isAt(turn)) throw overtaken();
    return ticket;
  }
}
