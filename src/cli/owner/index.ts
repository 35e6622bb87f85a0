import { Command, Option } from 'commander';
import { defaults } from '../../protocol/limits';
import { BROWSERS } from '../browsers';
import { collectHost, parsePort } from './flags';
import { openCommand } from './open';

/** The commands of the person who owns the browser. Each loads what it needs only when it runs. */
export function ownerCommands(): Command[] {
  const command = (name: string, description: string) =>
    new Command(name).description(description).option('--json', 'print one line of JSON');

  return [
    command('extension', 'show where the extension is, and how to install it')
      .argument('[browser]', `${BROWSERS.join(' or ')} (default: both)`)
      .action(async (browser, flags) => (await import('./extension')).extension(browser, flags)),
    command('pair', "print a code to type into the extension's popup; starts the relay if need be")
      .option('--wait', 'wait until a browser has paired (default on a terminal, without --json)')
      .option('--no-wait', 'print the code and end')
      .action(async (flags) => (await import('./pair')).pair(flags)),
    command('unpair', "revoke a browser's pairing at once")
      .argument('[name...]', "the browser's name; needed when several are paired")
      .option('--all', 'revoke every pairing')
      .action(async (words, flags) => (await import('./unpair')).unpair(words.join(' '), flags)),
    command('status', 'show the relay and its browsers; exit code 3 unless an agent can work').action(async (flags) =>
      (await import('./status')).status(flags),
    ),
    command('doctor', 'check each link from the config to a shared tab, and name the first broken one').action(
      async (flags) => (await import('./status')).doctor(flags),
    ),
    command('serve', 'run your relay')
      .option(
        '--port <number>',
        `listen here from now on (at first ${defaults.relayPort}); 0 takes a free one`,
        parsePort,
      )
      .option('--allow-host <name>', 'from now on, also answer to this name, as from a container', collectHost)
      .option('--detach', 'run it in the background')
      .addOption(new Option('--stop', 'end the one that is running').conflicts(['port', 'allowHost', 'detach']))
      .action(async (flags) => (await import('./serve')).serve(flags)),
    command('token', 'print the token that agents use')
      .option('--rotate', 'replace it first, which shuts out every agent that has the old one')
      .action(async (flags) => (await import('./token')).token(flags)),
    openCommand(),
  ];
}
