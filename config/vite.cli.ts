import { defineConfig } from 'vite';

export default defineConfig({
  publicDir: false,
  logLevel: 'warn',
  // A shell command has no time to look for packages.
  ssr: { noExternal: ['env-paths', 'is-safe-filename', 'eventsource-parser', 'json5'] },
  build: {
    ssr: true,
    target: 'node20',
    outDir: 'dist/cli',
    rolldownOptions: {
      // The set-up scripts look for browsers just as the command does.
      input: ['src/cli/main.ts', 'src/cli/browsers.ts', 'src/cli/find-browser.ts', 'src/cli/watchdog.ts'],
      output: { chunkFileNames: '[name]-[hash].js' },
    },
  },
});
