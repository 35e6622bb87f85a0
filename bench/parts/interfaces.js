// The same click through each way in.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { byRole, connect } from '../../dist/client/index.js';
import { role, startBridge } from '../bridge.js';
import { table, verdict } from '../report.js';
import { shown, timeInTurns } from '../timing.js';
import { scratchHome } from '../tools/chromium.js';

const MCP_GOAL_MS = 2;
const SHELL_GOAL = 2;

export async function interfaces({ pages, browser, using }) {
  const command = JSON.parse(await readFile('package.json', 'utf8')).bin['uiap-bridge'];
  const bridge = using(await startBridge(pages.urlOf('table'), browser));
  const home = await scratchHome();
  // A bare environment: NODE_EXTRA_CA_CERTS, for one, slows Node's own start-up and would flatter the shell.
  const env = {
    ...home.env,
    UIAP_BRIDGE_HOME: home.folder,
    UIAP_BRIDGE_URL: bridge.baseUrl,
    UIAP_BRIDGE_TOKEN: bridge.token,
  };
  const node = async (args, more) =>
    (await promisify(execFile)(process.execPath, args, { env: { ...env, ...more } })).stdout;
  const click = [command, 'click', 'button', 'Preview'];
  const otherHome = join(home.folder, 'other');
  await mkdir(join(otherHome, 'agents'), { recursive: true });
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
      400,
    );
    const [shell, alone, bare] = await timeInTurns(
      [
        clicking(() => node(click)),
        {
          // A fresh, empty file says that a process is about to stand by.
          before: () => writeFile(join(otherHome, 'agents/standby-1.json'), ''),
          ...clicking(() => node(click, { UIAP_BRIDGE_HOME: otherHome })),
        },
        { run: () => node(['-e', '0']) },
      ],
      100,
    );
    const [added, times] = [mcp.median - http.median, shell.median / bare.median];
    return table(
      ['A click, and what it changed', 'Time', 'Goal'],
      [
        ['HTTP', shown(http), ''],
        ['The client', shown(typed), ''],
        [
          'MCP',
          shown(mcp),
          `adds ${added.toFixed(2)} to HTTP, at most ${MCP_GOAL_MS}: ${verdict(added <= MCP_GOAL_MS)}`,
        ],
        ['An MCP call that is refused before any request', shown(empty), ''],
        [
          'A shell command',
          shown(shell),
          `${times.toFixed(2)} times \`node -e 0\`, at most ${SHELL_GOAL}: ${verdict(times <= SHELL_GOAL)}`,
        ],
        ['The same with no process standing by', shown(alone), `${(alone.median / bare.median).toFixed(1)} times`],
        ['`node -e 0`', shown(bare), ''],
      ],
    );
  } finally {
    await Promise.all([client.close(), host.close()]).finally(home.remove);
  }
}
