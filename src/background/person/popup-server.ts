import type { Runtime } from 'webextension-polyfill';
import browser from 'webextension-polyfill';
import type { BackgroundToPopup, PopupToBackground } from '../../messaging/popup';
import type { Bridge } from '../bridge';
import { listen, post } from '../ports';
import { commandsOf } from './commands';
import { overviewOf } from './overview';
import { Refused } from './refused';

/** A burst of changes is shown as one. */
const GATHER_MS = 40;

const isPopup = ({ sender }: Runtime.Port) => sender?.url?.startsWith(browser.runtime.getURL('/popup.html'));

/** Keeps the extension's own pages true, and takes the person's commands from them. */
export class PopupServer {
  readonly #ports = new Set<Runtime.Port>();
  #timer: ReturnType<typeof setTimeout> | undefined;
  #told = '';

  constructor(private readonly bridge: Bridge) {}

  /** The toolbar's popup closes when the person looks away, so one that is open is being seen. */
  get isSeen(): boolean {
    return [...this.#ports].some((port) => isPopup(port) && !port.sender?.tab);
  }

  /** Of a popup that is a window of its own. */
  get windowId(): number | undefined {
    return [...this.#ports].find((port) => isPopup(port) && port.sender?.tab)?.sender?.tab?.windowId;
  }

  /** Only the extension's own pages decide anything. A content script's sender is its web page. */
  accept(port: Runtime.Port): void {
    if (!port.sender?.url?.startsWith(browser.runtime.getURL('/'))) {
      port.disconnect();
      return;
    }
    this.#ports.add(port);
    listen(
      port,
      (message) => void this.#obey(port, message as PopupToBackground),
      () => this.#forget(port),
    );
    this.#told = '';
    void this.#tell();
  }

  refresh(): void {
    if (this.#ports.size > 0) this.#timer ??= setTimeout(() => this.#tell(), GATHER_MS);
  }

  #forget(port: Runtime.Port): void {
    this.#ports.delete(port);
    this.bridge.refresh();
  }

  async #tell(): Promise<void> {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    const state = await overviewOf(this.bridge);
    const told = JSON.stringify(state);
    if (told === this.#told) return;
    this.#told = told;
    // A page that closed while the background was starting never said so.
    for (const port of this.#ports)
      if (!post(port, { type: 'state', state } satisfies BackgroundToPopup)) this.#forget(port);
  }

  async #obey(port: Runtime.Port, { id, name, params }: PopupToBackground): Promise<void> {
    const reply: BackgroundToPopup = { type: 'reply', id };
    try {
      reply.value = await (commandsOf(this.bridge)[name] as (params: unknown) => unknown)(params);
    } catch (error) {
      if (!(error instanceof Refused)) console.error(`Could not ${name}`, error);
      reply.refusal =
        error instanceof Refused ? error.refusal : /quota/i.test(String(error)) ? 'storage_full' : 'failed';
    }
    this.bridge.refresh();
    await this.#tell();
    post(port, reply);
  }
}
