// The built product with its default settings, driven over plain HTTP as any outside agent would.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { createParser } from 'eventsource-parser';

export async function startBridge(url, browser) {
  const args = ['open', url, '--headless', '--json', '--port', '0', '--browser', browser, '--approvals', 'controller'];
  const child = spawn(process.execPath, ['dist/cli/main.js', ...args], { stdio: ['ignore', 'pipe', 'inherit'] });
  const { value: line } = await createInterface({ input: child.stdout })[Symbol.asyncIterator]().next();
  const { baseUrl, token } = JSON.parse(line);
  const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/uiap+json' };
  let path = '/uiap/sessions';

  async function send(type, payload) {
    const source = { role: 'agent', id: 'bench' };
    const message = { uiap: '0.1', kind: 'request', type, id: crypto.randomUUID(), ts: new Date(), source, payload };
    const answer = await (
      await fetch(baseUrl + path, { method: 'POST', headers, body: JSON.stringify(message) })
    ).json();
    assert.notEqual(answer.kind, 'error', answer.payload.message);
    return answer.payload;
  }

  const { sessionId } = await send('session.initialize', {
    supportedVersions: ['0.1'],
    supportedProfiles: ['web@0.1'],
  });
  const stream = await fetch(`${baseUrl}${path}/${sessionId}/events`, { headers });
  path += `/${sessionId}/messages`;
  let onResult;
  const parser = createParser({
    onEvent({ data }) {
      const { type, payload } = JSON.parse(data);
      if (type === 'action.result') onResult(payload);
      if (payload.stage === 'waiting_for_user') send('action.cancel', payload);
      if (type === 'action.confirmation.request') send('action.confirmation.grant', payload);
    },
  });
  const events = stream.body.pipeThrough(new TextDecoderStream());
  const ended = events.pipeTo(new WritableStream({ write: parser.feed })).catch(() => {});

  return {
    graph: async (request = {}) => (await send('web.state.get', request)).graph,
    /** One at a time. Throws unless it succeeds, or is a handoff, which is cancelled as soon as it waits. */
    async act(actionId, ref, args, more) {
      const coming = new Promise((resolve) => {
        onResult = resolve;
      });
      const [result] = await Promise.all([
        coming,
        send('action.request', { actionId, target: ref ? { ref } : undefined, args: args ?? undefined, ...more }),
      ]);
      assert.equal(
        result.status,
        actionId === 'x.handoff' ? 'cancelled' : 'succeeded',
        `${actionId}: ${result.error?.message}`,
      );
      return result;
    },
    async close() {
      child.kill('SIGTERM');
      await Promise.all([once(child, 'exit'), ended]);
    },
  };
}

export const role = (role, name) => ({ by: 'semantic', role, name });
export const stableId = (value) => ({ by: 'stableId', value });
