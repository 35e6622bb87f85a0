import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { BrowserName } from '../../../src/cli/browsers';
import { type Client, connect } from '../../../src/client';
import { connectionOf, FIREFOX_EXTENSION, inFirefox, killBackground, workerOf } from '../../support/background';
import { buildOf, installInFirefox, OwnBrowser } from '../../support/own-browser';
import { Person } from './person';
import { FaultyProxy } from './proxy';
import { RelayProcess } from './relay-process';
import { until } from './until';

/** A paired relay's proof covers its port, so the link's proxy has that port on another loopback address. */
const LINK_HOST = process.platform === 'darwin' ? '[::1]' : '127.0.0.2';

/** Puppeteer turns these off, and a person's browser has them. */
const AS_A_PERSONS = {
  ignoreDefaultArgs: [
    '--disable-background-timer-throttling',
    '--disable-backgrounding-occluded-windows',
    '--disable-renderer-backgrounding',
  ],
  extraPrefsFirefox: { 'fission.webContentIsolationStrategy': 1, 'browser.sessionhistory.max_total_viewers': 3 },
};

/** A person's browser, paired with their relay. The link and the agents each go through a proxy. */
export class Rig {
  readonly relay: RelayProcess;
  linkProxy!: FaultyProxy;
  agentProxy!: FaultyProxy;
  person!: Person;
  /** Of the extension's pages. */
  origin = '';
  #token = '';
  readonly #clients: Client[] = [];

  private constructor(readonly own: OwnBrowser) {
    this.relay = new RelayProcess(join(own.folder, 'home'));
  }

  static async start(name: BrowserName): Promise<Rig> {
    const rig = new Rig(await OwnBrowser.start(name, AS_A_PERSONS));
    await rig.#pair().catch(async (error) => {
      await rig.close();
      throw error;
    });
    return rig;
  }

  get name(): BrowserName {
    return this.own.name;
  }

  get browser() {
    return this.own.browser;
  }

  /** It waits longer than the alarm takes to wake a background. */
  async connect(): Promise<Client> {
    const client = await connect({ baseUrl: this.agentProxy.address, token: this.#token, waitMs: 60_000 });
    this.#clients.push(client);
    return client;
  }

  /** Unless `wake` is off, a browser event follows. */
  async killBackground({ wake = true } = {}): Promise<void> {
    const hungUp = this.linkProxy.streamsEnded();
    await killBackground(this.browser, this.name);
    await hungUp;
    if (wake) await this.person.browse();
  }

  /** Stops the browser's processes and the relay's for a while, as a closed lid does. */
  async sleep(ms: number): Promise<void> {
    this.#signalAll('SIGSTOP');
    await sleep(ms);
    this.#signalAll('SIGCONT');
  }

  async restartBrowser({ kill = false } = {}): Promise<void> {
    if (kill) {
      this.#signalBrowser('SIGKILL');
      await until('the browser to end', () => !this.browser.connected);
    }
    await this.own.restart();
    await this.#seatPerson();
  }

  /** Installs the build over the running one. */
  async updateExtension(): Promise<void> {
    // Chrome would quit with its last tab, and an extension's pages close with it.
    if ((await this.person.call<unknown[]>('tabs.query', {})).length === 1) await this.browser.newPage();
    const hungUp = this.linkProxy.streamsEnded();
    await (this.name === 'chrome' ? this.browser.installExtension(buildOf('chrome')) : installInFirefox(this.browser));
    await hungUp;
    await this.#seatPerson();
  }

  async attach(targetId: string) {
    const connection = connectionOf(this.browser);
    return connection.createSession((await connection.send('Target.getTargetInfo', { targetId })).targetInfo);
  }

  /** A DevTools session with one of Chrome's tabs. */
  async attachToTab(tabId: number) {
    const targets = await this.person.call<{ id: string; tabId?: number }[]>('debugger.getTargets');
    return this.attach(targets.find((target) => target.tabId === tabId)?.id ?? '');
  }

  async close(): Promise<void> {
    for (const client of this.#clients) client.detach();
    this.#signalAll('SIGCONT');
    this.agentProxy?.close();
    this.linkProxy?.close();
    await this.relay.kill();
    await this.own.close();
  }

  async #pair(): Promise<void> {
    const { relay } = this;
    await Promise.all([relay.start(), this.#seatPerson()]);
    this.linkProxy = await new FaultyProxy(relay.port).listen(LINK_HOST, relay.port);
    this.agentProxy = await new FaultyProxy(relay.port).listen('127.0.0.1', 0);
    const [{ code }, { token }] = await Promise.all([relay.run('pair'), relay.run('token')]);
    this.#token = token;
    await this.person.command('pair', { code, address: this.linkProxy.address });
    await until('the link', async () => (await this.person.state()).controllers[0]?.state === 'connected');
  }

  async #seatPerson(): Promise<void> {
    this.origin = await until('the extension', async () =>
      this.name === 'chrome'
        ? (await workerOf(this.browser))?.url.replace('/background.js', '')
        : inFirefox<string>(this.browser, `${FIREFOX_EXTENSION}.baseURL.slice(0, -1)`),
    );
    const page = await this.browser.newPage();
    // Firefox does not tell Puppeteer that an extension's page has loaded.
    page.goto(`${this.origin}/arrival.js`).catch(() => {});
    await until("the extension's page", () => page.evaluate('Boolean(chrome.runtime.id)'), 30_000);
    this.person = new Person(page);
  }

  /** Puppeteer starts a browser as the leader of a process group. */
  #signalBrowser(signal: NodeJS.Signals): void {
    const { pid, exitCode, signalCode } = this.browser.process() ?? {};
    if (pid && exitCode === null && signalCode === null) process.kill(-pid, signal);
  }

  #signalAll(signal: NodeJS.Signals): void {
    this.#signalBrowser(signal);
    this.relay.signal(signal);
  }
}
