import { defineConfig } from 'vite';

export default defineConfig({
  publicDir: false,
  logLevel: 'warn',
  build: {
    ssr: true,
    target: 'node20',
    outDir: 'dist/cli',
    rolldownOptions: {
      // The set-up scripts look for browsers just as the command does.
      input: ['src/cli/main.ts', 'src/cli/browsers.ts', 'src/cli/find-browser.ts'],
      output: { chunkFileNames: '[name]-[hash].js' },
    },
  },
});
