import { expect, test } from 'vitest';
import { wrongImports } from '../../scripts/lib/import-rules.js';

test.each([
  ['src/page/a.ts', "import type { A } from '../protocol/action';"],
  ['src/page/a.ts', "import { limits } from '../protocol/limits';"],
  ['src/background/a.ts', "import { BindingClient } from '../binding/client';"],
  ['src/protocol/a.ts', "import { limits } from './limits';"],
  ['entrypoints/a.ts', "import { a } from '../src/page/graph/a';"],
])('%s may: %s', (file, source) => {
  expect(wrongImports(file, source)).toEqual([]);
});

test.each([
  ['src/page/a.ts', "import { type A } from '../protocol/action';"],
  ['src/page/a.ts', "import * as z from 'zod';"],
  ['src/protocol/text.ts', "import { z } from './zod';"],
  ['src/protocol/a.ts', "export * from '../runtime/a';"],
  ['src/runtime/a.ts', "import { browser } from 'wxt/browser';"],
  ['src/background/a.ts', "import type { A } from '@/src/page/a';"],
  ['src/background/a.ts', "import { serveBinding } from '../binding/server/serve';"],
  ['src/cli/a.ts', "await import('../background/link');"],
  ['src/ui/a.tsx', "import '../../entrypoints/background';"],
  ['src/new/a.ts', ''],
])('%s may not: %s', (file, source) => {
  expect(wrongImports(file, source)).toHaveLength(1);
});
