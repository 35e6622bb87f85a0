// Through its daemon's socket, which spares it a process for each command.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { chmod } from 'node:fs/promises';
import { connect } from 'node:net';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { promisify } from 'node:util';
import { executablePath, FLAGS, scratchHome } from './chromium.js';
import { playwrightRefIn } from './playwright.js';

const BINARY = join(
  import.meta.dirname,
  `../node_modules/agent-browser/bin/agent-browser-${process.platform}-${process.arch}`,
);

export async function startAgentBrowser(url) {
  const home = await scratchHome();
  const env = {
    ...home.env,
    AGENT_BROWSER_NO_VERSION_CHECK: '1',
    AGENT_BROWSER_EXECUTABLE_PATH: executablePath,
    AGENT_BROWSER_SOCKET_DIR: home.folder,
    AGENT_BROWSER_ARGS: FLAGS.join(),
    // Its daemon then ends by itself after a run that was broken off.
    AGENT_BROWSER_IDLE_TIMEOUT_MS: '120000',
  };
  await chmod(BINARY, 0o755);
  await promisify(execFile)(BINARY, ['open', url], { env });
  const socket = connect(join(home.folder, 'default.sock'));
  const answers = createInterface({ input: socket })[Symbol.asyncIterator]();

  async function send(action, args) {
    socket.write(`${JSON.stringify({ id: '1', action, ...args })}\n`);
    const { success, error, data } = JSON.parse((await answers.next()).value);
    assert(success, error);
    return data;
  }
  const look = async () => (await send('snapshot')).snapshot;
  const click = (ref) => send('click', { selector: `@${ref}` }).then(look);
  return {
    name: 'agent-browser',
    visit: (url) => send('navigate', { url }),
    look,
    lookWhole: look,
    refIn: playwrightRefIn,
    click,
    clickByName: (name) => send('getbyrole', { role: 'button', name, exact: true, subaction: 'click' }),
    async fill(fields, button) {
      for (const { ref, text } of fields) await send('fill', { selector: `@${ref}`, value: text });
      return click(button);
    },
    async close() {
      await send('close');
      socket.destroy();
      await home.remove();
    },
  };
}
