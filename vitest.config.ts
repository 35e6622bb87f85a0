import { defineConfig } from 'vitest/config';
import { options as soak } from './test/soak/options.ts';

const inBrowsers = {
  // A browser keeps two cores busy by itself.
  fileParallelism: false,
  // A rare race in a browser should not block a landing. Run by hand, every failure shows.
  retry: process.env.CI ? 1 : 0,
  testTimeout: 60_000,
  hookTimeout: 90_000,
  expect: { poll: { timeout: 5000 } },
};

export default defineConfig({
  test: {
    projects: [
      { test: { name: 'unit', include: ['test/unit/**/*.test.{ts,tsx}'], testTimeout: 20_000 } },
      { test: { name: 'browser', include: ['test/browser/**/*.test.ts'], sequence: { groupOrder: 1 }, ...inBrowsers } },
      { test: { name: 'widgets', include: ['test/widgets/*.test.js'], sequence: { groupOrder: 2 }, ...inBrowsers } },
      { test: { name: 'apps', include: ['test/apps/*.test.ts'], sequence: { groupOrder: 3 }, testTimeout: 180_000 } },
      {
        test: {
          name: 'soak',
          include: [`test/soak/${soak.mode}.test.ts`],
          sequence: { groupOrder: 4 },
          testTimeout: soak.limitMs,
          hookTimeout: 45_000,
          disableConsoleIntercept: true,
        },
      },
    ],
  },
});
