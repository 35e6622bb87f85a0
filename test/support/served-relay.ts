// The user's own relay, through the built command, on a scratch config folder and a free port.
import { type ChildProcess, execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';

const COMMAND = join(import.meta.dirname, '..', '..', 'dist', 'cli', 'main.js');

export class ServedRelay {
  #server: ChildProcess | undefined;

  private constructor(readonly home: string) {}

  static async start(): Promise<ServedRelay> {
    const relay = new ServedRelay(await mkdtemp(join(tmpdir(), 'uiap-home-')));
    await relay.serve('--port', '0');
    return relay;
  }

  /** Runs `uiap-bridge serve`, which keeps to the port that it took first. */
  async serve(...flags: string[]): Promise<void> {
    const server = spawn(process.execPath, [COMMAND, 'serve', ...flags], {
      env: this.#env,
      stdio: ['ignore', 'pipe', 'inherit'],
    });
    this.#server = server;
    await Promise.race([once(server.stdout, 'data'), once(server, 'exit')]);
    if (server.exitCode !== null) throw new Error('The relay did not start');
  }

  async stop(): Promise<void> {
    if (this.#server?.kill()) await once(this.#server, 'exit');
  }

  /** What a command prints. */
  async run(...args: string[]): Promise<string> {
    return (await promisify(execFile)(process.execPath, [COMMAND, ...args], { env: this.#env })).stdout;
  }

  /** What `uiap-bridge pair` tells a person to type. */
  async code(): Promise<{ code: string; address: string }> {
    const printed = await this.run('pair');
    const [, code = '', address = ''] = /Code +(\S+)\s+Address +(\S+)/.exec(printed) ?? [];
    return { code, address };
  }

  /** Where agents connect. */
  async door(): Promise<{ baseUrl: string; token: string }> {
    return JSON.parse(await this.run('token', '--json'));
  }

  async close(): Promise<void> {
    await this.stop();
    await rm(this.home, { recursive: true, force: true });
  }

  get #env(): NodeJS.ProcessEnv {
    return { ...process.env, UIAP_BRIDGE_HOME: this.home, UIAP_BRIDGE_URL: undefined, UIAP_BRIDGE_TOKEN: undefined };
  }
}
