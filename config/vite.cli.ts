import { defineConfig } from 'vite';
import { codeCache } from './code-cache.ts';
import { emitFile } from './emit-file.ts';

const build = { ssr: true, emitAssets: true, target: 'node20', outDir: 'dist/cli' };
const MODULE_ENTRY = `#!/usr/bin/env node
import { createRequire } from 'node:module';

createRequire(import.meta.url)('./main.cjs');
`;

export default defineConfig({
  publicDir: false,
  logLevel: 'warn',
  plugins: [emitFile('main.js', MODULE_ENTRY), codeCache('main.cjs')].map((plugin) => ({
    ...plugin,
    applyToEnvironment: ({ name }) => name === 'shell',
  })),
  environments: {
    program: {
      build: {
        ...build,
        rolldownOptions: {
          // The set-up scripts look for browsers just as the command does.
          input: ['src/cli/program.ts', 'src/cli/browsers.ts', 'src/cli/find-browser.ts', 'src/cli/watchdog.ts'],
          output: { chunkFileNames: '[name]-[hash].js' },
        },
      },
    },
    // Start-up is most of a shell command's time, and Node starts soonest on one small CommonJS file.
    shell: {
      resolve: { noExternal: ['env-paths', 'is-safe-filename', 'eventsource-parser', 'json5'] },
      build: {
        ...build,
        emptyOutDir: false,
        minify: true,
        rolldownOptions: {
          input: 'src/cli/main.ts',
          external: ['./program'],
          makeAbsoluteExternalsRelative: false,
          output: {
            format: 'cjs',
            codeSplitting: false,
            entryFileNames: 'shell.cjs',
            paths: { './program': './program.js' },
          },
        },
      },
    },
  },
  builder: {
    async buildApp(builder) {
      for (const name of ['program', 'shell']) await builder.build(builder.environments[name]);
    },
  },
});
