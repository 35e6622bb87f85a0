#!/usr/bin/env node
// Start-up is most of a shell command's time, so this loads only what it takes to hand one over.
import { createRequire } from 'node:module';
import { inTerminal } from './shell/terminal';
import { askStandby } from './standby/ask';
import { readCard } from './standby/contract';

async function main(): Promise<void> {
  const card = readCard();
  if (card) await inTerminal((invocation, attendant) => askStandby(card, invocation, attendant));
  // `import()` would first have to start Node's loader of ES modules.
  createRequire(import.meta.filename)('./by-itself.cjs');
}

// This file is built as CommonJS, which has no top-level await.
void main();
