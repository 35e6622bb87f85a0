import { Controller, type ControllerConfig } from '../../src/background/controllers/controller';
import type { Hold, Prompt } from '../../src/messaging/popup';
import type { Envelope } from '../../src/protocol/envelope';
import { Prompts } from '../../src/runtime/prompts';
import { Tab } from '../../src/runtime/tab/tab';
import { Disk } from './disk';
import type { Fate, Life } from './fate';
import type { Network } from './network';
import { ORIGIN, type Page } from './page';

/** The real controller, link and runtime, in a background that can be killed, with a person in front of it. */
export class Browser {
  readonly session: Disk;
  readonly local: Disk;
  /** The buttons that the person has approved. */
  readonly approved = new Set<string>();
  /** The events that each background has emitted, in order. */
  readonly emitted: Envelope[][] = [];
  hold: Hold | undefined;
  #life: Life = { isAlive: false };
  #running: { controller: Controller; tab: Tab } | undefined;

  constructor(
    private readonly fate: Fate,
    private readonly network: Network,
    private readonly page: Page,
    private readonly kind: 'launch' | 'remote',
  ) {
    this.session = new Disk(fate);
    this.local = new Disk(fate);
  }

  get isConnected(): boolean {
    return this.#running?.controller.state === 'connected';
  }

  async start(): Promise<void> {
    const life = { isAlive: true };
    this.#life = life;
    const tab = new Tab(1, { enterAgain() {} } as never, { access: 'allowed', origin: ORIGIN });
    tab.hold = this.hold;
    const config = { kind: this.kind, id: 'c', name: 'Relay', baseUrl: 'http://relay', token: 't', approves: false };
    const controller = new Controller(config as ControllerConfig, {
      sessionStore: this.session.storeFor(life),
      localStore: this.local.storeFor(life),
      person: {
        sites: { allows: () => true, blocks: () => false, allow: async () => {} },
        strictness: () => 'risky',
        prompts: this.#prompts(life),
        audit() {},
      },
      tabs: () => [tab],
      modes: ['semanticUi'],
      status: () => ({ sharing: true }),
      onChange() {},
      transport: this.network.transportFor(life),
    });
    this.#record(controller, life);
    await controller.runtime.restore();
    this.#running = { controller, tab };
    this.setHold(this.hold);
    this.page.connect(tab, life);
    controller.start();
  }

  /** The browser starts it again after `downMs`. With `forgets`, the browser itself has restarted. */
  kill(downMs: number, forgets = false): void {
    if (!this.#life.isAlive) return;
    this.#life.isAlive = false;
    this.#running = undefined;
    this.network.notice();
    setTimeout(() => {
      if (forgets) {
        this.session.items.clear();
        this.page.replace();
      }
      void this.start();
    }, downMs);
  }

  setHold(hold: Hold | undefined): void {
    this.hold = hold;
    const { tab, controller } = this.#running ?? {};
    if (!tab || tab.hold === hold) return;
    tab.hold = hold;
    controller?.runtime.heed(tab);
    tab.wake();
  }

  #prompts(life: Life): Prompts {
    const seen = new Set<string>();
    const decide = (prompt: Prompt) => {
      const agreed = !this.fate.oneIn(3);
      const name = prompt.kind === 'confirmation' ? prompt.request.preview.target?.name : undefined;
      const answer = () =>
        life.isAlive && prompts.answer(prompt.id, { agreed }) && agreed && this.approved.add(name ?? '');
      seen.add(prompt.id);
      if (!this.fate.oneIn(30))
        this.fate.hop(`person ${agreed ? 'approves' : 'denies'}`, answer, this.fate.pick([1, 50, 2000]));
    };
    const prompts = new Prompts(() => {
      for (const prompt of prompts.list()) if (!seen.has(prompt.id)) decide(prompt);
    });
    return prompts;
  }

  #record({ runtime }: Controller, life: Life): void {
    const { outlet } = (
      runtime as unknown as { ports: { outlet: { emit(event: Envelope, urgent: boolean): unknown } } }
    ).ports;
    const emit = outlet.emit.bind(outlet);
    const events: Envelope[] = [];
    this.emitted.push(events);
    outlet.emit = (event, urgent) => {
      if (life.isAlive) events.push(event);
      return emit(event, urgent);
    };
  }
}
