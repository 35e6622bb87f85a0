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
import { withImageSaved } from './files';
import { type Attendant, type Invocation, type Output, outputOf } from './terminal';
import { TicketFolder } from './ticket-folder';

/** With the flags that chose the session, or the next command would miss it. */
function speller({ browser, session }: CommonFlags): Call['spell'] {
  const word = (value: unknown) => (/^[\w.,:-]+$/.test(String(value)) ? value : toJson(value));
  return (tool, { id, approve, ...args } = {}) => {
    const flags = Object.entries({ browser, session, ...args }).filter(([, value]) => value !== undefined);
    const command = tool === 'confirm' ? `${approve ? 'approve' : 'deny'} ${id}` : tool;
    return ['uiap-bridge', command, ...flags.map(([name, value]) => `--${name} ${word(value)}`)].join(' ');
  };
}

function connectionFor(common: CommonFlags, invocation: Invocation): Connection {
  const browser = (common.browser ?? invocation.browser)?.trim() || undefined;
  const session = (common.session ?? invocation.session)?.trim() ?? '';
  if (session.length > 40) throw new UsageError("A session's name has at most 40 characters.");
  const options = { browser, name: session ? `Shell (${session})` : 'Shell' };
  const { host } = new URL(namedRelay()?.baseUrl ?? loopbackUrl(readConfig().port));
  return new Connection(options, new TicketFolder([host, session, browser ?? '']));
}

async function replyTo(command: ShellCommand, invocation: Invocation, call: Omit<Call, 'connection'>): Promise<Reply> {
  const { words, flags, common } = readCommandLine(command, invocation.args);
  const toolArguments = await command.read(words, flags);
  const connection = connectionFor(common, invocation);
  const tool = toolOf(command);
  if (!tool) return connection.end().then(() => ({ outcome: 'done', text: 'Ended.', data: { status: 'ended' } }));
  const whole = { ...call, connection, spell: speller(common), approves: common.yes };
  const reply = await callTool(tool, toolArguments, whole).finally(() => connection.release());
  return withImageSaved(reply, command.name === 'screenshot' ? words[0] : undefined);
}

export async function runShellCommand(
  command: ShellCommand,
  invocation: Invocation,
  attendant: Attendant,
): Promise<Output> {
  const call = { ...attendant, references: new References(), spell: speller({}) };
  const reply = await replyTo(command, invocation, call).catch((error) => replyToError(error, call));
  const text =
    reply.outcome === 'misused' ? `error: ${reply.text} See "uiap-bridge help ${command.name}".` : reply.text;
  return outputOf({ ...reply, text }, invocation.args);
}
