// Reads a shell command's line with Node's own parser, since Commander is slow to load.
import { parseArgs } from 'node:util';
import { TOOLS } from '../../tools';
import { checkArguments } from '../../tools/arguments';
import { quote } from '../../tools/text';
import { type ArgumentsOf, type Parameters, type Tool, UsageError } from '../../tools/tool';
import { COMMANDS, type ShellCommand } from './commands';
import type { Arguments } from './positionals';

const COMMON_FLAGS = {
  json: { type: 'boolean', description: 'Print one line of JSON' },
  yes: { type: 'boolean', description: 'Grant requests, where the person has left approval to agents' },
  browser: { type: 'string', description: 'The browser to work in, by name (or set UIAP_BRIDGE_BROWSER)' },
  session: { type: 'string', description: 'A session with a tab of its own, by name (or set UIAP_BRIDGE_SESSION)' },
} as const;

export type CommonFlags = ArgumentsOf<typeof COMMON_FLAGS>;

export function toolOf({ name, tool = name }: ShellCommand): Tool | undefined {
  return TOOLS.find((each) => each.name === tool);
}

export function flagsOf(command: ShellCommand): Parameters {
  const flags = Object.entries({ ...(command.flags ?? toolOf(command)?.parameters), ...COMMON_FLAGS });
  // A bare word may give what the tool requires.
  return Object.fromEntries(flags.map(([name, parameter]) => [name, { ...parameter, required: undefined }]));
}

/** What starts with a dash but is no flag, such as "-5" or "- milk", is hidden from the parser behind a NUL. */
function tokensOf(args: string[], flags: Parameters) {
  const masked = args.map((arg) => (/^-(?!-$|[a-z]$|-[a-z][\w-]*(?:=|$))/i.test(arg) ? `\0${arg}` : arg));
  const unmasked = (arg: string) => (arg.startsWith('\0') ? arg.slice(1) : arg);
  const kinds = Object.entries(flags).map(([name, { type }]) => [name, { type: type === 'boolean' ? type : 'string' }]);
  const { tokens } = parseArgs({ args: masked, options: Object.fromEntries(kinds), strict: false, tokens: true });
  return {
    given: tokens.flatMap((token) =>
      token.kind === 'option' ? { ...token, value: token.value && unmasked(token.value) } : [],
    ),
    words: tokens.flatMap((token) => (token.kind === 'positional' ? unmasked(token.value) : [])),
  };
}

/** Nothing if the line is for another command, or asks for help. */
export function shellCommandIn(args: string[]): ShellCommand | undefined {
  const { given, words } = tokensOf(args, COMMON_FLAGS);
  if (given.some(({ name }) => name === 'help' || name === 'h')) return undefined;
  return COMMANDS.find(({ name }) => name === words[0]?.toLowerCase());
}

export function readCommandLine(command: ShellCommand, args: string[]) {
  const known = flagsOf(command);
  const { given, words } = tokensOf(args, known);
  const typed: Arguments = {};
  for (const { name, rawName, value, inlineValue } of given) {
    const type = Object.hasOwn(known, name) ? known[name]?.type : undefined;
    if (!type) throw new UsageError(`${command.name} has no flag ${quote(rawName, 40)}.`);
    const isAnotherFlag = !inlineValue && value?.startsWith('--') && Object.hasOwn(known, value.slice(2));
    if (type !== 'boolean' && (value === undefined || isAnotherFlag)) throw new UsageError(`${rawName} needs a value.`);
    typed[name] = type === 'texts' && name in typed ? [typed[name], value].flat() : (value ?? true);
  }
  // "-" is read later, from standard input.
  const { args: later, ...now } = typed;
  const { json, yes, browser, session, ...flags } = checkArguments(known, now) as Arguments;
  const common = { json, yes, browser, session } as CommonFlags;
  return { words: words.slice(1), flags: later === undefined ? flags : { ...flags, args: later }, common };
}

export function usesFiles(command: ShellCommand, args: string[]): boolean {
  if (!command.usesFiles) return false;
  try {
    const { words, flags } = readCommandLine(command, args);
    return command.usesFiles(words, flags);
  } catch {
    // The line is refused before any file is touched.
    return false;
  }
}
