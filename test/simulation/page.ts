import type { FramePort } from '../../src/runtime/ports';
import { Frame } from '../../src/runtime/tab/frame';
import type { Tab } from '../../src/runtime/tab/tab';
import type { Fate, Life } from './fate';

export const ORIGIN = 'https://garden.example';

/** A button's name says what it does: `works`, `slow`, `silent` (it acts, and shows nothing) or `leaves`, and `risky`. */
export class Page {
  /** How often each button's handler has run. */
  readonly presses = new Map<string, number>();
  #document = 0;
  #blockedUntil = 0;
  #connection: { tab: Tab; frame: Frame; life: Life } | undefined;

  constructor(
    private readonly fate: Fate,
    private readonly onPress: (name: string) => void,
  ) {}

  block(ms: number): void {
    this.#blockedUntil = Date.now() + ms;
  }

  /** Loads a new document, or with `crashes` none until later. */
  replace(crashes = false): void {
    const document = ++this.#document;
    this.#blockedUntil = 0;
    const { tab, frame, life } = this.#connection ?? {};
    if (!tab || !frame || !life?.isAlive) return;
    const inTurn = (ms: number | undefined, what: string, step: () => void) =>
      this.fate.hop(what, () => life.isAlive && !tab.loss && document === this.#document && step(), ms);
    if (!crashes) tab.setLeaving(true);
    tab.detach(frame);
    if (crashes) inTurn(2000, 'crash noticed', () => tab.arrive({ access: 'failed', origin: ORIGIN }));
    inTurn(crashes ? 6000 : undefined, 'page loaded', () => {
      tab.arrive({ access: 'allowed', origin: ORIGIN });
      this.connect(tab, life);
    });
  }

  connect(tab: Tab, life: Life): void {
    const document = this.#document;
    const route = { url: `${ORIGIN}/${document}`, title: '' };
    const header = {
      version: 0,
      route,
      origin: ORIGIN,
      loading: false,
      fetching: false,
      hasAppActions: false,
      frames: [],
    };
    const [down, up] = [this.fate.lane(), this.fate.lane()];
    const handle = this.#handler();
    const inject = () => new Promise<void>((resolve) => down('page gets its second script', resolve));
    const post: FramePort = ({ id, method, params }) => {
      const run = () => {
        if (document !== this.#document) return;
        if (Date.now() < this.#blockedUntil) return void setTimeout(run, this.#blockedUntil - Date.now());
        const { value, error } = handle(method, params);
        const reply = error ? ({ type: 'problem', error } as const) : ({ type: 'answer', value } as const);
        if (id)
          up(
            `page answers ${method}`,
            () => life.isAlive && !frame.isGone && tab.receive(frame, { ...reply, id, header }),
          );
      };
      if (life.isAlive) down(`page gets ${method}`, run);
    };
    const frame: Frame = new Frame(`doc${document}`, true, header, post, inject);
    if (this.#connection?.tab === tab) tab.detach(this.#connection.frame);
    this.#connection = { tab, frame, life };
    tab.attach(frame);
  }

  // biome-ignore lint/suspicious/noExplicitAny: it stands in for the frame's whole contract.
  #handler(): (method: string, params: any) => { value?: unknown; error?: any } {
    let ticket: { id: string; name: string } | undefined;
    let seen = { watchId: '', touched: false, showsAt: Number.POSITIVE_INFINITY };
    const report = () => {
      const evidence = Date.now() >= seen.showsAt;
      const working = !evidence && Number.isFinite(seen.showsAt);
      return { value: { ...seen, evidence, working, met: [], before: [], routes: [], newTabs: [], changes: {} } };
    };
    const prepare = ({ ticketId, target }: { ticketId: string; target: { ref: { value: string } } }) => {
      const name = target.ref.value;
      ticket = { id: ticketId, name };
      const effects = name.includes('risky')
        ? [{ gesture: 'press', role: 'button', name, hints: [], declared: 'confirm' }]
        : [];
      return { effects, target: { role: 'button', name } };
    };
    return (method, params) => {
      if (method === 'watch') seen = { watchId: params.id, touched: false, showsAt: Number.POSITIVE_INFINITY };
      if (method === 'watch' || method === 'report') return report();
      if (method === 'prepare') return { value: prepare(params) };
      if (method !== 'perform') return { value: null };
      const name = ticket?.id === params.ticketId ? ticket?.name : undefined;
      ticket = undefined;
      if (!name) return { error: { code: 'stale_target', message: '', detail: { reason: 'changed' } } };
      if (Date.now() > params.notAfter)
        return { error: { code: 'cancelled', message: '', detail: { reason: 'expired' } } };
      this.presses.set(name, (this.presses.get(name) ?? 0) + 1);
      this.onPress(name);
      const waitMs = name.includes('silent') ? Number.POSITIVE_INFINITY : name.includes('slow') ? 120 : 0;
      seen = { watchId: params.watch.id, touched: true, showsAt: Date.now() + waitMs };
      if (name.includes('leaves')) this.fate.hop('page leaves', () => this.replace());
      return {
        value: { report: report().value, next: params.next && waitMs === 0 ? prepare(params.next) : undefined },
      };
    };
  }
}
