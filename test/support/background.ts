import type { Browser } from 'puppeteer-core';
import type { BrowserName } from '../../src/cli/browsers';

interface Bidi {
  send(method: string, params: object): Promise<{ result: { type?: string; contexts: { context: string }[] } }>;
}

const TERMINATE = `WebExtensionPolicy.getActiveExtensions()
  .find(({ name }) => name === 'UIAP Bridge')
  .extension.terminateBackground({ ignoreDevToolsAttached: true, disableResetIdleForTest: true })`;

/** Ends the extension's background as the browser may. Firefox must have started with MOZ_REMOTE_ALLOW_SYSTEM_ACCESS. */
export async function killBackground(browser: Browser, name: BrowserName): Promise<void> {
  if (name === 'chrome') {
    const target = await browser.waitForTarget((each) => each.type() === 'service_worker');
    return (await target.worker())?.close();
  }
  const { connection } = browser as unknown as { connection: Bidi };
  const tree = await connection.send('browsingContext.getTree', { 'moz:scope': 'chrome' });
  const target = { context: tree.result.contexts[0]?.context };
  const { result } = await connection.send('script.evaluate', { expression: TERMINATE, target, awaitPromise: true });
  if (result.type !== 'success') throw new Error(`The background was not ended: ${JSON.stringify(result)}`);
}
