import { defineConfig } from 'vitest/config';

// Apart from `npm test`, as it installs and builds the whole project twice.
export default defineConfig({
  test: { include: ['test/package/*.test.ts'], testTimeout: 180_000, hookTimeout: 900_000 },
});
