import { Command, Option } from 'commander';
import type { Parameter } from '../../tools/tool';
import { flagsOf } from './command-line';
import { COMMANDS } from './commands';
import { EXIT_CODES } from './exit-codes';

const ELEMENT = `An element is a reference from a snapshot (kd12), a role and a name (button Save), or either alone.
Quoted text in the output is the page's.`;

/** What the tools leave unsaid, to save an agent's tokens. */
const MEANINGS: Record<string, string> = {
  ref: 'the element, by its reference',
  role: 'the element, by its role',
  name: 'the element, by its name',
  within: 'text of the row, card or dialog around the element',
  double: 'click twice',
  right: 'use the right button',
  dialog: 'answer a native confirm() that follows',
  offset: 'start at this character',
  gone: 'wait until it no longer shows',
  close: "a tab's number",
  args: "the action's arguments; - is standard input",
  option: 'may be repeated',
};

const PLACEHOLDERS = { string: ' <text>', texts: ' <text>', boolean: '', integer: ' <number>', object: ' <json>' };

function optionOf([name, { type, description, choices }]: [string, Parameter]): Option {
  const meaning = MEANINGS[name] ?? description?.replace(/^[A-Z](?![A-Z])/, (letter) => letter.toLowerCase());
  const option = new Option(`--${name}${PLACEHOLDERS[type]}`, meaning ?? 'in place of the bare word');
  return choices ? option.choices(choices) : option;
}

export const SHELL_HELP = `
${ELEMENT}

Exit codes:
${Object.values(EXIT_CODES)
  .map(([code, meaning]) => `  ${String(code).padEnd(4)} ${meaning}`)
  .join('\n')}`;

/** Only for their help: `runShellCommand` runs them without Commander. */
export function shellCommands(): Command[] {
  return COMMANDS.map((each) => {
    const { name, usage, summary, examples } = each;
    const command = new Command(name).description(summary).helpGroup('Working in the tab:');
    if (usage) command.arguments(usage);
    for (const flag of Object.entries(flagsOf(each))) command.addOption(optionOf(flag));
    const lines = examples.map((example) => `  uiap-bridge ${example}`).join('\n');
    return command.addHelpText('after', `\nExamples:\n${lines}${usage.includes('element') ? `\n\n${ELEMENT}` : ''}`);
  });
}
