import { shellCommandIn } from './shell/command-line';
import { runShellCommand } from './shell/run';

const args = process.argv.slice(2);
const command = shellCommandIn(args);

// This file is built as CommonJS, which has no top-level await.
if (command) void runShellCommand(command, args).then(process.exit);
else void import('./program').then(({ runProgram }) => runProgram());
