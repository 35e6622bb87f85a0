import type { Page } from 'puppeteer-core';
import { type BridgeState, type CommandName, type CommandParams, POPUP_PORT } from '../../../src/messaging/popup';
import { until } from './until';

/** The background is listening once it has told its state. */
const exchange = (message: object | undefined) => `new Promise((resolve, reject) => {
  const port = chrome.runtime.connect({ name: '${POPUP_PORT}' });
  let message = ${JSON.stringify(message)};
  const awaited = message ? 'reply' : 'state';
  port.onDisconnect.addListener(() => reject(new Error(chrome.runtime.lastError?.message ?? 'The background hung up')));
  port.onMessage.addListener((news) => {
    if (message) port.postMessage(message);
    message = undefined;
    if (news.type !== awaited) return;
    port.disconnect();
    resolve(news);
  });
})`;

/** Does what the person does, from a page of the extension that has no script, and so keeps no background awake. */
export class Person {
  constructor(private readonly page: Page) {}

  /** Evaluates with the extension's APIs at hand. */
  evaluate<T>(expression: string): Promise<T> {
    return this.page.evaluate(expression) as Promise<T>;
  }

  call<T>(api: string, ...args: unknown[]): Promise<T> {
    return this.evaluate(`chrome.${api}(...${JSON.stringify(args)})`);
  }

  async state(): Promise<BridgeState> {
    return (await this.evaluate<{ state: BridgeState }>(exchange(undefined))).state;
  }

  async command<Name extends CommandName>(name: Name, params: CommandParams<Name>): Promise<void> {
    const { refusal } = await this.evaluate<{ refusal?: string }>(exchange({ id: 1, name, params }));
    if (refusal) throw new Error(`${name} was refused: ${refusal}`);
  }

  /** Gives the tab's id once its page has loaded. */
  async open(url: string, active = true): Promise<number> {
    const { id } = await this.call<{ id: number }>('tabs.create', { url, active });
    await until(`${url} to load`, async () => {
      const tab = await this.call<{ status: string; url?: string }>('tabs.get', id);
      return tab.status === 'complete' && tab.url?.startsWith('http');
    });
    return id;
  }

  async share(url: string, active = true): Promise<number> {
    const tabId = await this.open(url, active);
    await this.command('share', { tabId, rule: 'always' });
    return tabId;
  }

  /** Runs statements as the tab's page would, without the background. */
  async inPage<T>(tabId: number, statements: string): Promise<T> {
    const injection = `{ target: { tabId: ${tabId} }, world: 'MAIN', injectImmediately: true, func: () => { ${statements} } }`;
    return (await this.evaluate<{ result: T }[]>(`chrome.scripting.executeScript(${injection})`))[0]?.result as T;
  }

  /** A browser event that has nothing to do with a shared tab, as any browsing brings. */
  async browse(): Promise<void> {
    await this.evaluate('location.hash = Math.random()');
  }
}
