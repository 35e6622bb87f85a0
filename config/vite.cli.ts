import { defineConfig, type Plugin } from 'vite';
import { codeCache } from './code-cache.ts';
import { emitFile } from './emit-file.ts';

const build = { ssr: true, emitAssets: true, target: 'node20', outDir: 'dist/cli' };
const MODULE_ENTRY = `#!/usr/bin/env node
import { createRequire } from 'node:module';

createRequire(import.meta.url)('./main.cjs');
`;

/** Node starts soonest on one small CommonJS file. */
const commonJs = (input: string, entryFileNames: string) => ({
  resolve: { noExternal: ['env-paths', 'is-safe-filename', 'eventsource-parser', 'json5'] },
  build: {
    ...build,
    emptyOutDir: false,
    minify: true,
    rolldownOptions: {
      input,
      external: ['./program'],
      makeAbsoluteExternalsRelative: false,
      output: {
        format: 'cjs' as const,
        codeSplitting: false,
        entryFileNames,
        paths: { './program': './program.js' },
      },
    },
  },
});

const only = (environment: string, plugin: Plugin): Plugin => ({
  ...plugin,
  applyToEnvironment: ({ name }) => name === environment,
});

export default defineConfig({
  publicDir: false,
  logLevel: 'warn',
  plugins: [only('main', emitFile('main.js', MODULE_ENTRY)), only('shell', codeCache('by-itself.cjs'))],
  environments: {
    program: {
      build: {
        ...build,
        rolldownOptions: {
          input: {
            program: 'src/cli/program.ts',
            standby: 'src/cli/standby/serve.ts',
            watchdog: 'src/cli/watchdog.ts',
            // The set-up scripts look for browsers just as the command does.
            browsers: 'src/cli/browsers.ts',
            'find-browser': 'src/cli/find-browser.ts',
          },
          output: { chunkFileNames: '[name]-[hash].js' },
        },
      },
    },
    shell: commonJs('src/cli/by-itself.ts', 'shell.cjs'),
    main: commonJs('src/cli/main.ts', 'main.cjs'),
  },
  builder: {
    async buildApp(builder) {
      for (const name of ['program', 'shell', 'main']) await builder.build(builder.environments[name]);
    },
  },
});
