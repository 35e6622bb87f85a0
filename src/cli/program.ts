import { Command, type CommanderError } from 'commander';
import { description, name, version } from '../../package.json';
import { NoRelayError, UserError } from '../home/user-error';
import { ownerCommands } from './owner';
import { EXIT_CODES } from './shell/exit-codes';
import { SHELL_HELP, shellCommands } from './shell/help';

function mcpCommand(): Command {
  return new Command('mcp')
    .description('serve the tab to an MCP client on standard input and output; starts the relay if need be')
    .option('--browser <name>', 'the browser to work in, by name (or set UIAP_BRIDGE_BROWSER)')
    .option('--name <name>', "what the person sees this agent called (default: the client's name)")
    .action(async ({ browser = process.env.UIAP_BRIDGE_BROWSER?.trim() || undefined, name }) => {
      await (await import('../mcp/serve')).serveMcp({ browser, name });
      process.exit();
    });
}

/** Runs any command but the shell's, and gives all help. */
export async function runProgram(): Promise<void> {
  const program = new Command(name)
    .description(description)
    .version(version)
    .commandsGroup('Setting up:')
    .helpCommand('help [command]', "show a command's flags and examples")
    .addHelpText('after', SHELL_HELP)
    .configureOutput({ outputError: (text, write) => write(`${text.trim().replaceAll('\n', ' ')}\n`) })
    .exitOverride(({ exitCode }: CommanderError) => process.exit(exitCode && EXIT_CODES.misused[0]));
  for (const command of [...ownerCommands(), mcpCommand(), ...shellCommands()])
    program.addCommand(command.copyInheritedSettings(program));
  // The reader may be `head`.
  process.stdout.on('error', () => {});

  try {
    await program.parseAsync();
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    console.error(`error: ${error.message}`);
    process.exit(EXIT_CODES[error instanceof NoRelayError ? 'disconnected' : 'failed'][0]);
  }
}
