import { actionIdOf } from '../../tools/definitions/act';
import { BARE_TARGET } from '../../tools/target';
import { type Parameters, UsageError } from '../../tools/tool';
import { filesAt, orInput } from './files';
import { type Arguments, atMost, elementAnd, elementIn, fieldsIn, joined, nothingIn } from './positionals';

export interface ShellCommand {
  name: string;
  /** Its bare words, for the help. */
  usage: string;
  summary: string;
  examples: string[];
  /** The tool that it calls, if not the one of its own name. */
  tool?: string;
  /** Its flags, if not that tool's parameters. */
  flags?: Parameters;
  /** Whether this line reads or writes a file, or reads standard input. Only the command's own process may. */
  usesFiles?(words: string[], flags: Arguments): boolean;
  /** The tool's arguments. */
  read(words: string[], flags: Arguments): Arguments | Promise<Arguments>;
}

/** For a command that is short for one action. */
const acting = (action: string, { ref, role, name, within }: Arguments, args?: object) => ({
  action,
  ref,
  role,
  name,
  within,
  args,
});

/** Words and flags may both give an argument, but not the same one. */
function both(fromWords: Arguments, flags: Arguments): Arguments {
  const given = Object.entries(fromWords).filter(([, value]) => value !== undefined);
  const [twice] = given.find(([name]) => name in flags) ?? [];
  if (twice) throw new UsageError(`The ${twice} is given twice: as a word, and with --${twice}.`);
  return { ...flags, ...Object.fromEntries(given) };
}

const answering = (name: string, approve: boolean, summary: string): ShellCommand => ({
  name,
  usage: '<id>',
  summary,
  examples: [`${name} 3f9a1c`],
  tool: 'confirm',
  flags: {},
  read: (words) => ({ id: atMost(1, words)[0], approve }),
});

export const COMMANDS: readonly ShellCommand[] = [
  {
    name: 'snapshot',
    usage: '[words...]',
    summary: 'show the shared tab with a reference for each control; words search it',
    examples: ['snapshot', 'snapshot invoice 2041'],
    read: (words, flags) => both({ query: joined(words) }, flags),
  },
  {
    name: 'click',
    usage: '<element>',
    summary: 'click, and show what changed',
    examples: ['click kd12', 'click button Save', 'click link Edit --within "Order 17"'],
    read: (words, flags) => both(elementIn(words), flags),
  },
  {
    name: 'type',
    usage: '<element> <text>',
    summary: 'type into a field or editor; the text - is standard input',
    examples: ['type kd7 "Ada Lovelace"', 'type textbox Search tulips --submit'],
    usesFiles: (words, flags) => (flags.text ?? words.at(-1)) === '-',
    async read(words, flags) {
      const args = both(elementAnd('text', words, flags), flags);
      return { ...args, text: await orInput(args.text) };
    },
  },
  {
    name: 'fill',
    usage: '<field=value...>',
    summary: 'fill in fields of any kind, each by its reference or name',
    examples: ['fill Name=Ada "Shirt size=Large" kd9=true'],
    read: (words, flags) => both({ fields: words.length > 0 ? fieldsIn(words) : undefined }, flags),
  },
  {
    name: 'choose',
    usage: '<element> <option>',
    summary: 'pick an option in a select, combobox or list',
    examples: ['choose combobox Country Austria', 'choose kd5 --option Red --option Blue'],
    read: (words, flags) => both(elementAnd('option', words, flags), flags),
  },
  {
    name: 'press',
    usage: '<key> [element]',
    summary: 'press a key on an element, or where the focus is',
    examples: ['press Escape', 'press Control+a kd7'],
    read: (words, flags) =>
      both('key' in flags ? elementIn(words) : { key: words[0], ...elementIn(words.slice(1)) }, flags),
  },
  {
    name: 'navigate',
    usage: '<url>',
    summary: 'go to a URL or /path, or back, forward or reload, and show the page',
    examples: ['navigate example.com', 'navigate back'],
    read: (words, flags) => both({ url: atMost(1, words)[0] }, flags),
  },
  {
    name: 'read',
    usage: '[element]',
    summary: "print the page's text, or an element's full text or value",
    examples: ['read', 'read textbox Notes'],
    read: (words, flags) => both(elementIn(words), flags),
  },
  {
    name: 'wait',
    usage: '[text...]',
    summary: 'wait until a text or an element shows, or is gone',
    examples: ['wait Export finished --seconds 60', 'wait --role dialog --gone'],
    read: (words, flags) => both({ text: joined(words) }, flags),
  },
  {
    name: 'hover',
    usage: '<element>',
    summary: 'move the pointer onto an element',
    examples: ['hover button Account'],
    tool: 'act',
    flags: BARE_TARGET,
    read: (words, flags) => acting('x.hover', both(elementIn(words), flags)),
  },
  {
    name: 'scroll',
    usage: '<where> [element]',
    summary: 'scroll up, down, left or right, or to the top or bottom',
    examples: ['scroll down', 'scroll bottom kd30'],
    tool: 'act',
    flags: { ...BARE_TARGET, pages: { type: 'integer', description: 'How far' } },
    read([word = '', ...words], flags) {
      const where = word.trim().toLowerCase();
      const key = /^(?:top|bottom)$/.test(where) ? 'to' : /^(?:up|down|left|right)$/.test(where) && 'direction';
      if (!key) throw new UsageError('Say where: up, down, left, right, top or bottom.');
      return acting('ui.scroll', both(elementIn(words), flags), { [key]: where, pages: flags.pages });
    },
  },
  {
    name: 'upload',
    usage: '<element> <file>',
    summary: 'hand files to a file field, button or drop zone',
    examples: ['upload button Attachment report.pdf', 'upload kd8 --file a.png --file b.png'],
    tool: 'act',
    flags: { ...BARE_TARGET, file: { type: 'texts', description: 'May be repeated' } },
    usesFiles: () => true,
    async read(words, flags) {
      const { file = [], ...element } = both(elementAnd('file', words, flags), flags);
      return acting('x.upload', element, { files: await filesAt([file as string].flat()) });
    },
  },
  {
    name: 'screenshot',
    usage: '[file]',
    summary: 'save a picture of the tab as PNG, with secrets blacked out',
    examples: ['screenshot page.png'],
    usesFiles: () => true,
    read: (words) => nothingIn(words.slice(1)),
  },
  {
    name: 'tabs',
    usage: '[number]',
    summary: 'list the shared tabs and other browsers; with a number, work in that tab',
    examples: ['tabs', 'tabs 412', 'tabs --open /reports'],
    read: (words, flags) => both({ select: atMost(1, words)[0] }, flags),
  },
  {
    name: 'handoff',
    usage: '<note...>',
    summary: 'ask the person to do a step, and wait until they have',
    examples: ['handoff Please log in'],
    tool: 'act',
    flags: {},
    read: (words) => acting('x.handoff', {}, { note: words.join(' ') }),
  },
  {
    name: 'act',
    usage: '<action> [element]',
    summary: 'run any action; "act list" gives them, and the page\'s own',
    examples: ['act list', 'act expand button Details', 'act drag kd4 --args \'{"to":"kd9"}\''],
    usesFiles: ([action], flags) => flags.args === '-' || actionIdOf(String(action ?? flags.action)) === 'x.screenshot',
    async read([action, ...words], flags) {
      return { ...both({ action, ...elementIn(words) }, flags), args: await orInput(flags.args) };
    },
  },
  answering('approve', true, 'grant a request, where the person has left approval to agents'),
  answering('deny', false, 'drop such a request'),
  {
    name: 'end',
    usage: '',
    summary: 'end the session that these commands share, and cancel what it has unfinished',
    examples: ['end'],
    flags: {},
    read: nothingIn,
  },
];
