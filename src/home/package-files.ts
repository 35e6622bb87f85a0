import { readFileSync } from 'node:fs';
import { join } from 'node:path';

/** A path in this package's build. This file is two folders deep, both as source and when built. */
export function builtPath(...parts: string[]): string {
  return join(import.meta.dirname, '..', '..', 'dist', ...parts);
}

export function packageVersion(): string {
  return JSON.parse(readFileSync(builtPath('..', 'package.json'), 'utf8')).version;
}
