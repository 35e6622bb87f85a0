import type { Runtime } from 'webextension-polyfill';
import browser from 'webextension-polyfill';
import { ACTIONS_SCRIPT, DISMISSAL, FRAME_PORT, type FrameToBackground } from '../../messaging/frame';
import { Frame } from '../../runtime/tab/frame';
import type { Place, Tab } from '../../runtime/tab/tab';
import { pause } from '../../runtime/time';
import type { SiteRules } from '../person/sites';
import { listen, post } from '../ports';

/** Such a document belongs to the one that made it. */
const INHERITING = /^(?:about:(?:blank|srcdoc)|blob:|javascript:|$)/;

/** A page that hangs up for a load gets this long for the browser to tell of that. */
const SILENCE_MS = 1000;

interface Connection {
  port: Runtime.Port;
  /** Once it has said what it is. */
  frame?: Frame;
  stopListening(): void;
}

export function placeOf(url: string, sites: SiteRules): Place {
  const origin = URL.parse(url)?.origin ?? 'null';
  if (!/^https?:/.test(url)) return { access: 'restricted', origin: 'null' };
  return { access: sites.allowsUrl(url) ? 'allowed' : 'not_allowed', origin };
}

/** Puts a content script in each allowed frame of one shared tab, and ties its port to the runtime's `Tab`. */
export class TabFrames {
  readonly #connected = new Map<number, Connection>();
  /** The last address that did not load. */
  failedUrl: string | undefined;

  constructor(
    readonly tab: Tab,
    private readonly sites: SiteRules,
  ) {}

  async enterAll(isFirstTry = true): Promise<void> {
    const frames = (await browser.webNavigation.getAllFrames({ tabId: this.tab.id })) ?? [];
    await Promise.all(
      frames
        .filter(({ frameId }) => !this.#connected.has(frameId))
        .map(({ frameId }) => this.#enter(frameId, false, isFirstTry)),
    );
  }

  /** A child's old document hangs up by itself. Its new one may have been entered, and be watched, before we hear of it. */
  committed(frameId: number, url: string, how: Pick<Place, 'isPosted' | 'isSummoned'> = {}): void {
    if (frameId === 0) {
      this.leave(false);
      this.failedUrl = undefined;
      this.tab.arrive({ ...placeOf(url, this.sites), ...how });
    }
    // A page from the back/forward cache brings its frames along.
    void this.#enter(frameId, true).then(() => (frameId === 0 ? this.enterAll() : undefined));
  }

  failed(url: string, error: string): void {
    this.failedUrl = url;
    // The error page that follows is no answer to whichever load was last begun.
    this.tab.destination = undefined;
    this.leave(false);
    this.tab.arrive({ ...placeOf(url, this.sites), access: 'failed', error });
  }

  /** The browser has thrown the page away, or it has crashed. */
  unloaded(why: string): void {
    this.leave(false);
    this.tab.arrive({ ...this.tab.place, access: 'failed', error: why });
  }

  /** Leaves the documents that are no longer allowed, at once, and enters those that are now. */
  async applySites(): Promise<void> {
    const { place } = this.tab;
    if (place.access !== 'allowed' && place.access !== 'not_allowed') return;
    const { access } = placeOf(place.origin, this.sites);
    if (access !== place.access) this.tab.arrive({ ...place, access });
    for (const [frameId, { port, frame }] of this.#connected)
      if (frame && !this.#admits(port, frame.header.origin)) this.#drop(frameId, true);
    // A page that is busy must not hold up the person.
    if (access === 'allowed') void this.enterAll();
  }

  /** The script reaches whatever document the frame shows by then, so it is judged again by what it says it is. */
  accept(port: Runtime.Port, said: unknown[]): void {
    const { frameId = 0 } = port.sender ?? {};
    this.#drop(frameId);
    const hangUp = () => {
      if (this.#connected.get(frameId) !== own) return;
      this.#drop(frameId);
      if (frameId === 0) void this.#checkOnPage();
    };
    const hear = (given: unknown) => {
      const message = given as FrameToBackground;
      if (this.#connected.get(frameId) !== own) return;
      if (own.frame) return this.tab.receive(own.frame, message);
      if (!this.#admits(port, message.header.origin)) return this.#drop(frameId, true);
      own.frame = new Frame(
        port.name.slice(FRAME_PORT.length),
        frameId === 0,
        message.header,
        (call) => post(port, call),
        () => this.#inject(frameId, `/${ACTIONS_SCRIPT}`),
      );
      this.tab.attach(own.frame);
      // A child may have greeted its parent before that was listening.
      for (const frame of this.tab.frames.values())
        if (!frame.isTop && !this.tab.parentOf(frame)) frame.tell('announce', null);
    };
    const own: Connection = { port, stopListening: listen(port, hear, hangUp) };
    this.#connected.set(frameId, own);
    for (const message of said) hear(message);
  }

  leave(forGood: boolean): void {
    for (const frameId of [...this.#connected.keys()]) this.#drop(frameId, forGood);
  }

  #admits({ sender }: Runtime.Port, origin: string): boolean {
    const { frameId = 0, url = '' } = sender ?? {};
    const inherits = INHERITING.test(url) && frameId !== 0 && (origin === 'null' || this.sites.allowsUrl(origin));
    return this.tab.place.access === 'allowed' && (inherits || this.sites.allowsUrl(url));
  }

  /** No browser tells of a crash. It shows as a page that hung up, with none to follow and no way back in. */
  async #checkOnPage(): Promise<void> {
    const { tab } = this;
    const { loads } = tab;
    // Firefox blanks a hidden tab that has crashed, and never commits that load.
    const isMissing = () => !tab.top && (!tab.isLeaving || tab.destination === 'about:blank') && tab.loads === loads;
    await pause(SILENCE_MS);
    if (!isMissing()) return;
    void this.#enter(0, true, false);
    await pause(SILENCE_MS);
    if (isMissing()) this.unloaded('the tab has crashed');
  }

  #drop(frameId: number, forGood = false): void {
    const connection = this.#connected.get(frameId);
    if (!connection) return;
    this.#connected.delete(frameId);
    connection.stopListening();
    if (forGood) post(connection.port, DISMISSAL);
    else connection.port.disconnect();
    if (connection.frame) this.tab.detach(connection.frame);
  }

  async #mayEnter(frameId: number): Promise<boolean> {
    if (frameId === 0 || this.tab.place.access !== 'allowed') return this.tab.place.access === 'allowed';
    const frame = await browser.webNavigation.getFrame({ tabId: this.tab.id, frameId }).catch(() => null);
    return (
      frame !== null &&
      (this.sites.allowsUrl(frame.url) || INHERITING.test(frame.url)) &&
      this.#mayEnter(frame.parentFrameId)
    );
  }

  #inject(frameId: number, file: string, world: 'MAIN' | 'ISOLATED' = 'ISOLATED'): Promise<unknown> {
    const target = { tabId: this.tab.id, frameIds: [frameId] };
    return browser.scripting.executeScript({ target, files: [file], world, injectImmediately: true });
  }

  /** A document that loaded before its site was allowed, or the tab shared, has no hooks yet. */
  async #enter(frameId: number, hasHooks: boolean, isFirstTry = true): Promise<void> {
    if (!(await this.#mayEnter(frameId))) return;
    const { loads } = this.tab;
    try {
      await Promise.all([
        hasHooks && frameId === 0 ? undefined : this.#inject(frameId, '/page-world.js', 'MAIN'),
        this.#inject(frameId, '/frame.js'),
      ]);
    } catch (error) {
      // A frame may be gone by now. The top one is refused on the browser's own pages and its store.
      const isRefused = frameId === 0 && loads === this.tab.loads && !this.tab.isLeaving && !this.tab.top;
      if (isRefused && isFirstTry)
        this.tab.arrive({ ...this.tab.place, access: /error page/i.test(String(error)) ? 'failed' : 'restricted' });
    }
  }
}
