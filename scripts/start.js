// Opens the demo app in a bridged browser, and lets the example agent work in it.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { Command, Option } from 'commander';
import { serveDemo } from '../examples/demo/server.js';
import { BROWSERS, hasDisplay, installMissingBrowsers, missingBrowsers } from './lib/browsers.js';

const flags = new Command('npm start --')
  .addOption(new Option('--browser <name>', 'by default, one that is installed').choices(BROWSERS))
  .option('--headless', 'show no window, and let the agent approve its own steps')
  .parse()
  .opts();

const missing = flags.browser ? [] : await missingBrowsers(BROWSERS);
const browser = flags.browser ?? BROWSERS.find((name) => !missing.includes(name)) ?? 'chrome';
await installMissingBrowsers([browser]);

const headless = flags.headless || !hasDisplay();
console.log(
  headless
    ? `\n${flags.headless ? 'As asked,' : 'There is no display, so'} ${browser} runs headless, with controller approval.`
    : `\nOpening ${browser}. Watch the agent work, and answer it in the UIAP Bridge window.`,
);

const demo = await serveDemo();
const unattended = headless ? ['--headless', '--approvals', 'controller'] : [];
const openArgs = ['dist/cli/main.js', 'open', demo.url, '--json', '--browser', browser, ...unattended];
const bridge = spawn(process.execPath, openArgs, { stdio: ['ignore', 'pipe', 'inherit'] });
const bridgeExited = once(bridge, 'exit');
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => bridge.kill());

process.exitCode = 1;
for await (const line of createInterface({ input: bridge.stdout })) {
  const { baseUrl, token } = JSON.parse(line);
  const env = { ...process.env, UIAP_BRIDGE_URL: baseUrl, UIAP_BRIDGE_TOKEN: token };
  const agentArgs = ['examples/agent.js', ...(headless ? ['--grant'] : [])];
  const [code] = await once(spawn(process.execPath, agentArgs, { env, stdio: 'inherit' }), 'exit');
  process.exitCode = code ?? 1;
  if (headless) bridge.kill();
  else if (bridge.exitCode === null && !bridge.killed) {
    console.log('\nThe tab stays shared for an agent of your own, until you close the browser or press Ctrl+C.');
    console.log(`export UIAP_BRIDGE_URL=${baseUrl} UIAP_BRIDGE_TOKEN=${token}`);
  }
}
await bridgeExited;
demo.close();
