// Runs the command that no other process has taken.
import { shellCommandIn, usesFiles } from './shell/command-line';
import { runShellCommand } from './shell/run';
import { inTerminal } from './shell/terminal';
import { startStandby } from './standby/start';

const command = shellCommandIn(process.argv.slice(2));

if (command)
  void inTerminal(async (invocation, attendant) => {
    const output = await runShellCommand(command, invocation, attendant);
    if (output.exitCode === 0 && command.name !== 'end' && !usesFiles(command, invocation.args)) startStandby();
    return output;
  });
else void import('./program').then(({ runProgram }) => runProgram());
