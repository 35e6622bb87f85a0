import { defineConfig, type Plugin } from 'vite';

/** The declarations import each other without extensions, which `nodenext` resolves only in CommonJS. */
const declarationsAsCommonJs: Plugin = {
  name: 'declarations-as-commonjs',
  generateBundle() {
    this.emitFile({ type: 'asset', fileName: 'types/package.json', source: '{ "type": "commonjs" }\n' });
  },
};

export default defineConfig({
  publicDir: false,
  logLevel: 'warn',
  plugins: [declarationsAsCommonJs],
  build: {
    ssr: true,
    ssrEmitAssets: true,
    target: 'node20',
    outDir: 'dist/client',
    rolldownOptions: { input: 'src/client/index.ts', output: { chunkFileNames: '[name]-[hash].js' } },
  },
});
