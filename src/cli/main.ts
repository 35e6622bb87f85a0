#!/usr/bin/env node
import { Command } from 'commander';
import { description, name, version } from '../../package.json';
import { openCommand } from './open-command';
import { UserError } from './user-error';

const program = new Command(name).description(description).version(version).addCommand(openCommand());

try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof UserError)) throw error;
  program.error(`error: ${error.message}`);
}
