import type { Command } from 'commander';
import { openCommand } from './open';

/** The commands of the person who owns the browser. Each loads what it needs only when it runs. */
export function ownerCommands(): Command[] {
  return [openCommand()];
}
