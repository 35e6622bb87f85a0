import type { ParamsOf } from '../messaging/frame';
import { Problem } from '../protocol/problem';
import type { Page } from './page';
import { readFor } from './targets/reading';
import { Ticket } from './ticket';

const overtaken = () =>
  new Problem('stale_target', 'The page changed before the action could run.', { reason: 'changed' });

/** Holds a document's one ticket. Requests wait for the page to be read, so a later one may overtake an earlier. */
export class TicketDesk {
  #id: string | undefined;
  #ticket: Ticket | undefined;

  constructor(private readonly page: Page) {}

  get element(): Element | undefined {
    return this.#ticket?.element;
  }

  async issue({ ticketId, thorough, ...intent }: ParamsOf<'prepare'>): Promise<Ticket> {
    this.#id = ticketId;
    this.#ticket = undefined;
    await readFor(this.page, intent, thorough, () => this.#id !== ticketId);
    if (this.#id !== ticketId) throw overtaken();
    if (thorough) this.page.graph.rereadAll();
    this.#ticket = new Ticket(this.page, intent);
    return this.#ticket;
  }

  /** Gives a ticket out once. */
  async take({ ticketId, watch, notAfter }: ParamsOf<'perform'>): Promise<Ticket> {
    const ticket = this.#ticket;
    if (!ticket || this.#id !== ticketId) throw overtaken();
    this.#ticket = undefined;
    // Signals speak of the whole page.
    await readFor(
      this.page,
      ticket.intent,
      watch.signals.length > 0,
      () => this.#id !== ticketId || Date.now() > notAfter,
    );
    if (this.#id !== ticketId) throw overtaken();
    return ticket;
  }

  /** Nothing that is waiting here will be done. */
  close(): void {
    this.#id = this.#ticket = undefined;
  }
}
