#!/usr/bin/env node
import { shellCommandIn } from './shell/command-line';
import { runShellCommand } from './shell/run';

const args = process.argv.slice(2);
const command = shellCommandIn(args);

// No top-level await: what is loaded late shares this file's modules, and would wait for it for ever.
if (command) void runShellCommand(command, args).then(process.exit);
else void import('./program').then(({ runProgram }) => runProgram());
