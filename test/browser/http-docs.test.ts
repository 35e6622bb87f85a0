import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { expect, onTestFinished, vi } from 'vitest';
import { schemaName } from '../../src/protocol/json-schema';
import { events, requests } from '../../src/protocol/messages';
import { Agent, role } from '../support/agent';
import { inEachBrowser } from '../support/browsers';
import { describedBy } from '../support/described';
import { BRIEFLY, expecting } from '../support/outcomes';
import { press } from '../support/popup';

const CURL = readFileSync('docs/http.md', 'utf8').match(/```sh\n(uiap\(\)[^`]*)```/)[1];
const PYTHON = process.platform === 'win32' ? 'python' : 'python3';

const SHED = ({ foreign }) => `<main aria-label="Shed"><ul><li>Rake <button onclick="done('gone')">Delete</button></ul>
  <form><label>Name <input required></label><select aria-label="Size"><option>S<option>L</select><button>Keep</button></form>
  <p role="status"></p><button onclick="this.previousSibling.append('Oiled'); alert('Done')">Oil</button>
  <a href="/barn">Barn</a><iframe src="${foreign}/barn"></iframe></main>
  <script type="module">
    import { declareAction } from '/sdk.js';
    declareAction({ id: 'tools.count', description: 'Counts.', readOnly: true, handler: () => 1 });
  </script>`;

function run(command, args, { baseUrl, token }) {
  const env = { ...process.env, UIAP_BRIDGE_URL: baseUrl, UIAP_BRIDGE_TOKEN: token };
  return promisify(execFile)(command, args, { env });
}

/** Notes each POST and DELETE of this process, with its answer. */
function recordExchanges() {
  const exchanges = [];
  const { fetch } = globalThis;
  const spy = vi.spyOn(globalThis, 'fetch').mockImplementation(async (url, init) => {
    const response = await fetch(url, init);
    if (response.headers.get('content-type') === 'text/event-stream') return response;
    const path = new URL(url).pathname.replace(/sess_[^/]+/, '{sessionId}');
    const [request, answer] = [init.body && JSON.parse(init.body), await response.clone().json()];
    exchanges.push({ path, method: init.method.toLowerCase(), status: response.status, request, answer });
    return response;
  });
  onTestFinished(() => spy.mockRestore());
  return exchanges;
}

inEachBrowser({ popup: true }, (test) => {
  test.skipIf(process.platform === 'win32')('the curl example follows a link', async ({ bridge, visit, reported }) => {
    await visit('<h1>Example</h1><a href="/more">More</a>', { '/more': `<script>report('followed')</script>` });

    // curl ends the stream at its time limit, and calls that a failure.
    const { stdout } = await run('bash', ['-c', `${CURL}true`], bridge);

    expect(stdout).toContain('"name":"Example"');
    expect(stdout).toMatch(/"type":"action.result".*"status":"succeeded"/);
    await reported(['followed']);
  });

  test('the Python example reads, clicks, waits for the person, and fails plainly', async ({
    bridge,
    visit,
    reported,
    popup,
  }) => {
    await visit(
      `<h1>Beds</h1><button onclick="done('gone')">Delete</button><button disabled>Dig</button><button>Dig</button>`,
    );
    const python = (args, door = bridge) => run(PYTHON, ['examples/agent.py', ...args], door);

    expect((await python([])).stdout).toMatch(/^heading "Beds"\s+button "Delete"/);
    const deleting = python(['button', 'Delete']);
    await press(popup, 'Approve');
    expect((await deleting).stdout).toMatch(/popup\.\s+succeeded\s+text "Done: gone"/);
    await reported(['gone']);
    await expect(python(['button', 'Dig'])).rejects.toMatchObject({ stderr: expect.stringMatching(/^target_ambig/) });
    await expect(python([], { ...bridge, token: 'wrong' })).rejects.toMatchObject({
      stderr: expect.stringMatching(/^Authorization.*\s*$/),
    });
  });

  test('real traffic of every type fits the descriptions, with no field that they lack', async ({
    bridge,
    visit,
    popup,
  }) => {
    await visit(SHED, { '/barn': '<h1>Barn</h1>', '/sdk.js': readFileSync('dist/sdk/index.js', 'utf8') });
    const exchanges = recordExchanges();
    const agent = await Agent.connect(bridge);
    for (const type of ['session.ping', 'web.observe.start', 'capabilities.get']) await agent.send(type);
    await agent.graph({ maxElements: 2 });
    await agent.act('ui.activate', role('button', 'Keep'));
    await agent.act('ui.enterText', role('textbox'), { text: 'Hoe' });
    await agent.act('ui.activate', role('button', 'Oil'), null, expecting({ kind: 'toast.contains', text: 'Oiled' }));
    await agent.act('x.batch', null, { steps: [{ actionId: 'tools.count' }, { actionId: 'x.tabs.list' }] });
    await agent.act('ui.read', role('button'));
    await agent.act('ui.choose', role('combobox'), { option: 'XL' }, BRIEFLY);
    for (const answer of ['deny', 'grant']) await agent.act('ui.activate', role('button', 'Delete'), null, { answer });
    const actionHandle = await agent.start('ui.activate', role('button', 'Delete'));
    await agent.event('action.confirmation.request', actionHandle);
    await agent.send('session.resume', { resumeToken: agent.session.resumeToken });
    for (const _ of ['cancelled', 'ended already']) await agent.send('action.cancel', { actionHandle });
    await agent.act('ui.activate', role('link'));
    await press(popup, 'Take over');
    await agent.event('web.observe.stopped');
    await agent.send('web.observe.stop');
    await agent.close();
    const url = `${bridge.baseUrl}/uiap/sessions/${agent.session.sessionId}`;
    const headers = { authorization: `Bearer ${bridge.token}` };
    await fetch(url, { method: 'DELETE', headers });
    await fetch(url, { method: 'DELETE' });
    await fetch(`${url}/events`, { method: 'GET', headers });

    const typesOf = (messages) => new Set(messages.flatMap((message) => message?.type ?? []));
    expect(typesOf(exchanges.map(({ request }) => request))).toEqual(new Set(Object.keys(requests)));
    expect(typesOf(agent.events)).toEqual(new Set(Object.keys(events)));
    const inSchema = describedBy(readFileSync('docs/uiap.schema.json', 'utf8'), true);
    for (const message of agent.received.filter(({ kind }) => kind !== 'error'))
      expect(inSchema(message, `/$defs/${schemaName(message.type, message.kind)}`), message.type).toEqual([]);
    const inOpenApi = describedBy(readFileSync('docs/openapi.json', 'utf8'), true);
    for (const { path, method, status, request, answer } of exchanges) {
      const at = (part) =>
        `/paths/${path.replaceAll('/', '~1')}/${method}/${part}/content/application~1uiap+json/schema`;
      if (request) expect(inOpenApi(request, at('requestBody')), request.type).toEqual([]);
      expect(inOpenApi(answer, at(`responses/${status}`)), JSON.stringify(answer)).toEqual([]);
      if (request && answer.kind !== 'error') expect(answer.type).toBe(requests[request.type].answer);
    }
  });
});
