// What only a command's own process can do: hear signals, show a wait, print and exit.
import { YES } from '../../tools/arguments';
import { toJson } from '../../tools/text';
import type { Call, Reply } from '../../tools/tool';
import { EXIT_CODES } from './exit-codes';
import { showWaiting } from './waiting';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'];
const WHILE_WAITING_MS = 5;

/** A command as it was given. */
export interface Invocation {
  args: string[];
  /** From the environment. */
  browser: string | undefined;
  session: string | undefined;
}

/** Whoever waits for a command. */
export type Attendant = Pick<Call, 'signal' | 'onWait'>;

export interface Output {
  text: string;
  stream: 'stdout' | 'stderr';
  exitCode: number;
}

export function outputOf({ outcome, text, data }: Reply, args: string[]): Output {
  const flags = args.slice(0, args.includes('--') ? args.indexOf('--') : undefined);
  const isJson = flags.some((flag) => flag === '--json' || YES.test(/^--json=(.*)/.exec(flag)?.[1] ?? ''));
  return {
    text: `${isJson ? toJson(data) : text}\n`,
    stream: isJson || outcome === 'done' ? 'stdout' : 'stderr',
    exitCode: EXIT_CODES[outcome][0],
  };
}

/** Gives this process's command to `run`, and exits once its output is written. Returns only if there is none. */
export async function inTerminal(
  run: (invocation: Invocation, attendant: Attendant) => Promise<Output | undefined>,
): Promise<void> {
  const interruption = new AbortController();
  // The first signal cancels, and waits to hear how far the action got. The second does not wait.
  const interrupt = () => (interruption.signal.aborted ? process.exit(EXIT_CODES.cancelled[0]) : interruption.abort());
  for (const name of SIGNALS) process.on(name, interrupt);
  const { onWait, stop } = showWaiting();
  // Node makes this stream on first use, which may as well be while the page works.
  setTimeout(() => process.stdout, WHILE_WAITING_MS);
  const { UIAP_BRIDGE_BROWSER: browser, UIAP_BRIDGE_SESSION: session } = process.env;
  const output = await run({ args: process.argv.slice(2), browser, session }, { signal: interruption.signal, onWait });
  stop();
  if (output) {
    await new Promise((resolve) => process[output.stream].on('error', resolve).write(output.text, resolve));
    process.exit(output.exitCode);
  }
  if (interruption.signal.aborted) process.exit(EXIT_CODES.cancelled[0]);
  for (const name of SIGNALS) process.off(name, interrupt);
}
