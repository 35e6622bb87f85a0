import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    projects: [
      { test: { name: 'unit', include: ['test/unit/**/*.test.{ts,tsx}'], testTimeout: 20_000 } },
      {
        test: {
          name: 'browser',
          include: ['test/browser/**/*.test.ts'],
          // A browser keeps two cores busy by itself.
          fileParallelism: false,
          sequence: { groupOrder: 1 },
          testTimeout: 60_000,
          hookTimeout: 90_000,
          expect: { poll: { timeout: 5000 } },
        },
      },
      { test: { name: 'apps', include: ['test/apps/*.test.ts'], sequence: { groupOrder: 2 }, testTimeout: 180_000 } },
    ],
  },
});
