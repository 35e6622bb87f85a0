import { join } from 'node:path';

/** A path in this package's build. This file is two folders deep, both as source and when built. */
export function builtPath(...parts: string[]): string {
  return join(import.meta.dirname, '..', '..', 'dist', ...parts);
}
