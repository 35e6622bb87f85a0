// The built product with its default settings, driven over plain HTTP as any outside agent would.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import { Agent, request } from 'node:http';
import { resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { json } from 'node:stream/consumers';
import { createParser } from 'eventsource-parser';

export const COMMAND = resolve('dist/cli/main.js');

export const role = (role, name) => ({ by: 'semantic', role, name });
export const stableId = (value) => ({ by: 'stableId', value });
export const instanceId = (value) => ({ by: 'instanceId', value });

/** Opens a session on a relay. */
export async function connect({ baseUrl, token }) {
  const agent = new Agent({ keepAlive: true });
  const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/uiap+json' };
  const events = new EventEmitter();
  let path = '/uiap/sessions';

  async function call(method, path, body) {
    const [response] = await once(request(baseUrl + path, { method, headers, agent }).end(body), 'response');
    return response;
  }

  async function send(type, payload = {}) {
    const source = { role: 'agent', id: 'bench' };
    const message = { uiap: '0.1', kind: 'request', type, id: crypto.randomUUID(), ts: new Date(), source, payload };
    const answer = await json(await call('POST', path, JSON.stringify(message)));
    assert.notEqual(answer.kind, 'error', answer.payload.message);
    return answer.payload;
  }

  const { sessionId } = await send('session.initialize', {
    supportedVersions: ['0.1'],
    supportedProfiles: ['web@0.1'],
  });
  const stream = await call('GET', `${path}/${sessionId}/events`);
  path += `/${sessionId}/messages`;
  const parser = createParser({
    onEvent({ data }) {
      const { type, payload } = JSON.parse(data);
      events.emit(type, payload);
      if (payload.stage === 'waiting_for_user') send('action.cancel', payload);
      if (type === 'action.confirmation.request') send('action.confirmation.grant', payload);
    },
  });
  stream.setEncoding('utf8').on('data', parser.feed);

  /** One at a time. Throws unless it succeeds, or is a handoff, which is cancelled as soon as it waits. */
  async function act(actionId, ref, args, more) {
    const [[result]] = await Promise.all([
      once(events, 'action.result'),
      send('action.request', { actionId, target: ref ? { ref } : undefined, args: args ?? undefined, ...more }),
    ]);
    const expected = actionId === 'x.handoff' ? 'cancelled' : 'succeeded';
    assert.equal(result.status, expected, `${actionId}: ${result.error?.message}`);
    return result;
  }

  return {
    send,
    events,
    graph: async (request) => (await send('web.state.get', request)).graph,
    visit: (url) => act('nav.navigate', null, { url }),
    act,
    close: () => agent.destroy(),
  };
}

/** Starts a relay and a browser as `uiap-bridge open` does, and opens a session there. */
export async function startBridge(url, browser) {
  const args = ['open', url, '--headless', '--json', '--port', '0', '--browser', browser, '--approvals', 'controller'];
  const child = spawn(process.execPath, [COMMAND, ...args], { stdio: ['ignore', 'pipe', 'inherit'] });
  const { value: line } = await createInterface({ input: child.stdout })[Symbol.asyncIterator]().next();
  assert(line, `UIAP Bridge did not start in ${browser}.`);
  const address = JSON.parse(line);
  const session = await connect(address);
  return {
    ...session,
    ...address,
    async close() {
      session.close();
      child.kill('SIGTERM');
      await once(child, 'exit');
    },
  };
}

export async function importSource(path) {
  const { runnerImport } = await import('vite');
  return (await runnerImport(resolve(path))).module;
}

/** Starts them in this process, for what only the browser's own protocol can do or tell. */
export async function openWithBrowser(url, options) {
  const { openBridge } = await importSource('src/cli/open-bridge.ts');
  const bridge = await openBridge({ url, headless: true, approvals: 'controller', ...options });
  const session = await connect(bridge);
  return {
    ...session,
    browser: bridge.browser,
    close() {
      session.close();
      return bridge.close();
    },
  };
}
