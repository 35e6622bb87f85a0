import { loopbackUrl, readConfig } from '../../home/config';
import { namedRelay } from '../../home/locate';
import { callTool } from '../../tools';
import { Connection } from '../../tools/connection';
import { replyToError } from '../../tools/failures';
import { References } from '../../tools/references';
import { toJson } from '../../tools/text';
import { type Call, type Reply, UsageError } from '../../tools/tool';
import { type CommonFlags, readCommandLine, toolOf } from './command-line';
import type { ShellCommand } from './commands';
import { EXIT_CODES } from './exit-codes';
import { withImageSaved } from './files';
import { TicketFolder } from './ticket-folder';
import { showWaiting } from './waiting';

const WHILE_WAITING_MS = 15;

/** With the flags that chose the session, or the next command would miss it. */
function speller({ browser, session }: CommonFlags): Call['spell'] {
  const word = (value: unknown) => (/^[\w.,:-]+$/.test(String(value)) ? value : toJson(value));
  return (tool, { id, approve, ...args } = {}) => {
    const flags = Object.entries({ browser, session, ...args }).filter(([, value]) => value !== undefined);
    const command = tool === 'confirm' ? `${approve ? 'approve' : 'deny'} ${id}` : tool;
    return ['uiap-bridge', command, ...flags.map(([name, value]) => `--${name} ${word(value)}`)].join(' ');
  };
}

function connectionFor(common: CommonFlags): Connection {
  const browser = (common.browser ?? process.env.UIAP_BRIDGE_BROWSER)?.trim() || undefined;
  const session = (common.session ?? process.env.UIAP_BRIDGE_SESSION)?.trim() ?? '';
  if (session.length > 40) throw new UsageError("A session's name has at most 40 characters.");
  const options = { browser, name: session ? `Shell (${session})` : 'Shell' };
  const { host } = new URL(namedRelay()?.baseUrl ?? loopbackUrl(readConfig().port));
  return new Connection(options, new TicketFolder([host, session, browser ?? '']));
}

async function replyTo(command: ShellCommand, args: string[], call: Omit<Call, 'connection'>): Promise<Reply> {
  const { words, flags, common } = readCommandLine(command, args);
  const toolArguments = await command.read(words, flags);
  const connection = connectionFor(common);
  const tool = toolOf(command);
  if (!tool) return connection.end().then(() => ({ outcome: 'done', text: 'Ended.', data: { status: 'ended' } }));
  const whole = { ...call, connection, spell: speller(common), approves: common.yes };
  const reply = await callTool(tool, toolArguments, whole).finally(() => connection.release());
  return withImageSaved(reply, command.name === 'screenshot' ? words[0] : undefined);
}

/** Gives the exit code once the reply is written, or its reader has left. */
export async function runShellCommand(command: ShellCommand, args: string[]): Promise<number> {
  const interruption = new AbortController();
  // The first signal cancels, and waits to hear how far the action got. The second does not wait.
  const interrupt = () => (interruption.signal.aborted ? process.exit(EXIT_CODES.cancelled[0]) : interruption.abort());
  for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(name, interrupt);
  const { onWait, stop } = showWaiting();
  const call = { references: new References(), signal: interruption.signal, onWait, spell: speller({}) };
  // Node makes this stream on first use, which may as well be while the page works.
  setTimeout(() => process.stdout, WHILE_WAITING_MS);
  const { outcome, text, data } = await replyTo(command, args, call).catch((error) => replyToError(error, call));
  stop();

  const isJson = args.slice(0, args.includes('--') ? args.indexOf('--') : undefined).includes('--json');
  const help = outcome === 'misused' ? ` See "uiap-bridge help ${command.name}".` : '';
  const stream = isJson || outcome === 'done' ? process.stdout : process.stderr;
  const output = isJson ? toJson(data) : `${outcome === 'misused' ? 'error: ' : ''}${text}${help}`;
  await new Promise((resolve) => stream.on('error', resolve).write(`${output}\n`, resolve));
  return EXIT_CODES[outcome][0];
}
