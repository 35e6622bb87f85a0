// The same click through each way in.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { promisify } from 'node:util';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { byRole, connect } from '../../dist/client/index.js';
import { role, startBridge } from '../bridge.js';
import { table, verdict } from '../report.js';
import { inMs, shown, timeInTurns } from '../timing.js';
import { scratchHome } from '../tools/chromium.js';

const MCP_GOAL_MS = 2;
const SHELL_GOAL = 2;

export async function interfaces({ pages, using }) {
  const command = JSON.parse(await readFile('package.json', 'utf8')).bin['uiap-bridge'];
  const bridge = using(await startBridge(pages.urlOf('table'), 'chrome'));
  const home = await scratchHome();
  // A bare environment: NODE_EXTRA_CA_CERTS, for one, slows Node's own start-up and would flatter the shell.
  const env = {
    ...home.env,
    UIAP_BRIDGE_HOME: home.folder,
    UIAP_BRIDGE_URL: bridge.baseUrl,
    UIAP_BRIDGE_TOKEN: bridge.token,
  };
  const node = async (...args) => (await promisify(execFile)(process.execPath, args, { env })).stdout;
  const client = await connect({ baseUrl: bridge.baseUrl, token: bridge.token });
  const host = new Client({ name: 'bench', version: '1' });
  await host.connect(new StdioClientTransport({ command: process.execPath, args: [command, 'mcp'], env }));

  let clicks = 0;
  const clicking = (run) => ({
    run,
    after: (told) => assert.match(JSON.stringify(told), RegExp(`Count ${++clicks}:`)),
  });
  try {
    const [http, typed, mcp, empty] = await timeInTurns(
      [
        clicking(() => bridge.act('ui.activate', role('button', 'Preview'))),
        clicking(() => client.act({ actionId: 'ui.activate', target: byRole('button', 'Preview') })),
        clicking(() => host.callTool({ name: 'click', arguments: { role: 'button', name: 'Preview' } })),
        { run: () => host.callTool({ name: 'click', arguments: {} }), after: ({ isError }) => assert(isError) },
      ],
      150,
    );
    const { sessionId } = client.session;
    const [shell, pinging, bare] = await timeInTurns(
      [
        clicking(() => node(command, 'click', 'button', 'Preview')),
        { run: () => node('bench/ping.cjs', sessionId), after: (told) => assert.match(told, /session\.pong/) },
        { run: () => node('-e', '0') },
      ],
      40,
    );
    const [added, times] = [mcp.median - http.median, shell.median / bare.median];
    return table(
      ['A click, and what it changed', 'Time', 'Goal'],
      [
        ['HTTP', shown(http), ''],
        ['The client', shown(typed), ''],
        ['MCP', shown(mcp), `adds ${inMs(added)} to HTTP, at most ${MCP_GOAL_MS}: ${verdict(added <= MCP_GOAL_MS)}`],
        ['An MCP call that is refused before any request', shown(empty), ''],
        [
          'A shell command',
          shown(shell),
          `${times.toFixed(1)} times the last, at most ${SHELL_GOAL}: ${verdict(times <= SHELL_GOAL)}`,
        ],
        [
          'A bare script that only posts one ping',
          shown(pinging),
          `${(pinging.median / bare.median).toFixed(1)} times`,
        ],
        ['`node -e 0`', shown(bare), ''],
      ],
    );
  } finally {
    await Promise.all([client.close(), host.close()]).finally(home.remove);
  }
}
