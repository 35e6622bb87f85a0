import type { Browser, Connection } from 'puppeteer-core';
import type { BrowserName } from '../../src/cli/browsers';

interface Bidi {
  send(
    method: string,
    params: object,
  ): Promise<{ result: { type?: string; contexts: { context: string }[]; result?: { value?: string } } }>;
}

export const FIREFOX_EXTENSION = `WebExtensionPolicy.getActiveExtensions().find(({ name }) => name === 'UIAP Bridge').extension`;

/** Evaluates in Firefox's own window. It must have started with MOZ_REMOTE_ALLOW_SYSTEM_ACCESS. */
export async function inFirefox<T>(browser: Browser, expression: string): Promise<T> {
  const { connection } = browser as unknown as { connection: Bidi };
  const tree = await connection.send('browsingContext.getTree', { 'moz:scope': 'chrome' });
  const { result } = await connection.send('script.evaluate', {
    expression: `(async () => JSON.stringify((await (${expression})) ?? null))()`,
    target: { context: tree.result.contexts[0]?.context },
    awaitPromise: true,
  });
  if (result.type !== 'success') throw new Error(`Firefox refused ${expression}: ${JSON.stringify(result)}`);
  return JSON.parse(result.result?.value ?? 'null');
}

export const connectionOf = (chrome: Browser) => (chrome as unknown as { _connection: Connection })._connection;

/** Chrome's running background, found without attaching to it, which would keep it alive. */
export async function workerOf(chrome: Browser) {
  const { targetInfos } = await connectionOf(chrome).send('Target.getTargets');
  return targetInfos.find(({ type, url }) => type === 'service_worker' && url.endsWith('/background.js'));
}

/** Ends the extension's background as the browser may. */
export async function killBackground(browser: Browser, name: BrowserName): Promise<void> {
  if (name === 'firefox') {
    const options = '{ ignoreDevToolsAttached: true, disableResetIdleForTest: true }';
    return inFirefox(browser, `${FIREFOX_EXTENSION}.terminateBackground(${options})`);
  }
  const worker = await workerOf(browser);
  if (!worker) throw new Error('The background is not running');
  await connectionOf(browser).send('Target.closeTarget', { targetId: worker.targetId });
}
