// The built pages in a real browser, with a script in the place of the background.
import { once } from 'node:events';
import { mkdtemp, readFile, rm } from 'node:fs/promises';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { serve } from '@hono/node-server';
import { serveStatic } from '@hono/node-server/serve-static';
import { Hono } from 'hono';
import type { Page } from 'puppeteer-core';
import type { BrowserName } from '../../src/cli/browsers';
import type { BridgeState, CommandName, Refusal } from '../../src/messaging/popup';
import { buildOf, launchOn } from './own-browser';

export interface Scene {
  /** Such as `options.html#sites`. */
  page: string;
  /** Without one, the background never answers. */
  state?: BridgeState;
  /** Any other command succeeds. */
  replies?: Partial<Record<CommandName, { value?: unknown; refusal?: Refusal }>>;
  isPinned?: boolean;
  language?: 'en' | 'de';
}

export interface Stage {
  page: Page;
  show(scene: Scene): Promise<void>;
  /** Sends a new state, as the background does after a change. */
  tell(state: BridgeState): Promise<void>;
  /** The background stops, and the next one knows the last state. */
  restartBackground(): Promise<void>;
  /** The commands so far, and the calls of browser APIs, each as a name and its parameters. */
  sent(): Promise<[string, unknown][]>;
  close(): Promise<void>;
}

const BROWSER_API = `
  const sent = [];
  let port;
  const event = () => ({ addListener(listener) { this.fire = listener; } });
  const record = (name) => async (params) => void sent.push([name, params ?? null]);
  const tell = (state) => port.onMessage.fire({ type: 'state', state: (scene.state = state) });
  function restartBackground() {
    port.onDisconnect.fire();
    port = undefined;
  }
  window.stage = { sent, tell, restartBackground, isConnected: () => port !== undefined };
  window.chrome = window.browser = {
    action: { getUserSettings: async () => ({ isOnToolbar: scene.isPinned }) },
    permissions: { request: record('permissions.request') },
    i18n: {
      getMessage(key, substitutions) {
        const { message, placeholders } = messages[key];
        return message.replace(/[$](\\w+)[$]/g, (_, name) => substitutions[placeholders[name.toLowerCase()].content[1] - 1]);
      },
    },
    runtime: {
      id: 'stage',
      openOptionsPage: record('openOptionsPage'),
      connect() {
        if (scene.state) setTimeout(tell, 0, scene.state);
        const postMessage = ({ id, name, params }) => {
          sent.push([name, JSON.parse(JSON.stringify(params))]);
          setTimeout(() => port.onMessage.fire({ type: 'reply', id, ...scene.replies?.[name] }));
        };
        return (port = { postMessage, onMessage: event(), onDisconnect: event() });
      },
    },
  };`;

export async function openStage(name: BrowserName): Promise<Stage> {
  const root = buildOf(name);
  let script = '';
  let visits = 0;
  const app = new Hono()
    .get('/stage.js', (context) => context.body(script, 200, { 'content-type': 'text/javascript; charset=utf-8' }))
    .get('/:page{.+[.]html}', async (context) => {
      const html = await readFile(join(root, context.req.param('page')), 'utf8');
      return context.html(html.replace('<title>', `<script src="/stage.js?${visits}"></script><title>`));
    })
    .use(serveStatic({ root }));
  const server = serve({ fetch: app.fetch, hostname: '127.0.0.1', port: 0, overrideGlobalObjects: false });
  await once(server, 'listening');
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const folder = await mkdtemp(join(tmpdir(), 'uiap-stage-'));
  const browser = await launchOn(name, folder);
  const page = await browser.newPage();

  return {
    page,
    async show(scene) {
      const messages = await readFile(join(root, '_locales', scene.language ?? 'en', 'messages.json'), 'utf8');
      script = `{ const scene = ${JSON.stringify(scene)}, messages = ${messages}; ${BROWSER_API} }`;
      const url = new URL(scene.page, origin);
      url.search = String(++visits);
      await page.goto(url.href);
      await page.waitForSelector('main');
    },
    tell: async (state) => void (await page.evaluate(`stage.tell(${JSON.stringify(state)})`)),
    restartBackground: async () => void (await page.evaluate('stage.restartBackground()')),
    sent: () => page.evaluate('stage.sent') as Promise<[string, unknown][]>,
    async close() {
      await browser.close();
      server.close();
      await rm(folder, { recursive: true, force: true, maxRetries: 10 });
    },
  };
}
