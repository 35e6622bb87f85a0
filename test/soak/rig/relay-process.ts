import { type ChildProcess, execFile, fork } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';

const CLI = join(import.meta.dirname, '..', '..', '..', 'dist', 'cli', 'main.js');
const IN_RELAY = pathToFileURL(join(import.meta.dirname, 'in-relay.js')).href;

/** `uiap-bridge serve` in a process of its own, on a scratch config folder. */
export class RelayProcess {
  readonly #env: NodeJS.ProcessEnv;
  #child: ChildProcess | undefined;
  port = 0;

  constructor(home: string) {
    this.#env = { ...process.env, UIAP_BRIDGE_HOME: home, UIAP_BRIDGE_URL: '', UIAP_BRIDGE_TOKEN: '' };
  }

  /** On a free port at first, and on the same one ever after. */
  async start(): Promise<void> {
    const child = fork(CLI, ['serve', '--json', '--port', String(this.port)], {
      env: this.#env,
      execArgv: ['--expose-gc', '--import', IN_RELAY],
      stdio: ['ignore', 'pipe', 'inherit', 'ipc'],
    });
    this.#child = child;
    const [line] = await Promise.race([once(child.stdout as Readable, 'data'), once(child, 'exit')]);
    if (!Buffer.isBuffer(line)) throw new Error('The relay did not start');
    this.port = Number(new URL(JSON.parse(String(line)).baseUrl).port);
  }

  signal(signal: NodeJS.Signals): void {
    this.#child?.kill(signal);
  }

  async kill(): Promise<void> {
    if (this.#child?.kill('SIGKILL')) await once(this.#child, 'exit');
  }

  /** What one of the owner's commands prints. `status` fails while no agent can work, and prints all the same. */
  async run(command: 'pair' | 'token' | 'status') {
    const running = promisify(execFile)(process.execPath, [CLI, command, '--json'], { env: this.#env });
    return JSON.parse((await running.catch((failure) => failure)).stdout);
  }

  /** In bytes, after a collection. */
  async memory(): Promise<{ heapUsed: number; peakRss: number }> {
    this.#child?.send('memory');
    return (await once(this.#child as ChildProcess, 'message'))[0];
  }
}
