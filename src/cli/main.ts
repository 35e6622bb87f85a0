#!/usr/bin/env node
import { Command } from 'commander';
import { description, name, version } from '../../package.json';
import { UserError } from '../home/user-error';
import { ownerCommands } from './owner';

const program = new Command(name).description(description).version(version);
for (const command of ownerCommands()) program.addCommand(command);

try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof UserError)) throw error;
  program.error(`error: ${error.message}`);
}
