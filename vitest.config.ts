import { defineConfig } from 'vitest/config';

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
    ],
  },
});
