import type { RemoteForm } from '../../messaging/popup';
import { SESSION_KEY } from '../link/plain-link';
import { Refused } from '../person/refused';
import type { Settings, StoredController } from '../person/settings';
import { scoped } from '../scoped-store';
import { Controller, type ControllerConfig, type Surroundings } from './controller';
import { pair } from './pairing';
import { meetRemote } from './remote';

/** The controllers that the person has paired. The extension talks to no other. */
export class Controllers {
  readonly #live = new Map<string, Controller>();

  constructor(
    private readonly settings: Settings,
    private readonly surroundings: Surroundings,
  ) {}

  list(): Controller[] {
    return [...this.#live.values()];
  }

  /** Takes them up from what is stored. None is dialled before its `start`. */
  async restore(others: ControllerConfig[]): Promise<void> {
    await Promise.all([...others, ...this.settings.current.controllers].map((config) => this.#restore(config)));
  }

  async pair(code: string, address: string): Promise<void> {
    this.#needSettings();
    const { controller, browserName } = await pair(code, address, this.settings.current.browserName);
    const earlier = this.list().filter(
      ({ config }) => config.kind === 'relay' && config.baseUrl === controller.baseUrl,
    );
    // Pairing again replaces a pairing, and the browser keeps its name.
    await Promise.all(earlier.map(({ config }) => this.revoke(config.id)));
    if (earlier.length === 0) await this.settings.change(() => ({ browserName }));
    await this.#add(controller);
  }

  async addRemote(form: RemoteForm): Promise<void> {
    this.#needSettings();
    const { controller, session } = await meetRemote(form);
    await scoped(this.surroundings.sessionStore, controller.id).set({ [SESSION_KEY]: session });
    await this.#add(controller);
  }

  async revoke(id: string): Promise<void> {
    const controller = this.#stored(id);
    if (!controller) return;
    await this.settings.change(({ controllers }) => ({ controllers: controllers.filter((each) => each.id !== id) }));
    this.#live.delete(id);
    await controller.revoke();
  }

  async setApproves(id: string, approves: boolean): Promise<void> {
    const controller = this.#stored(id);
    if (!controller) return;
    await this.settings.change(({ controllers }) => ({
      controllers: controllers.map((each) => (each.id === id ? { ...each, approves } : each)),
    }));
    controller.config = { ...controller.config, approves };
  }

  /** Checked first, so that no code is used up for nothing. */
  #needSettings(): void {
    if (this.settings.isUnreadable) throw new Refused('unreadable_settings');
  }

  #stored(id: string): Controller | undefined {
    const controller = this.#live.get(id);
    return controller?.config.kind === 'launch' ? undefined : controller;
  }

  async #add(given: StoredController): Promise<void> {
    // A request and the audit log tell controllers apart by name alone.
    const config = { ...given };
    const isTaken = () => this.list().some((other) => other.config.name === config.name);
    for (let number = 2; isTaken(); number++) config.name = `${given.name} ${number}`;
    await this.settings.change(({ controllers }) => ({ controllers: [...controllers, config] }));
    (await this.#restore(config)).start();
  }

  async #restore(config: ControllerConfig): Promise<Controller> {
    const controller = new Controller(config, this.surroundings);
    await controller.runtime.restore();
    this.#live.set(config.id, controller);
    return controller;
  }
}
