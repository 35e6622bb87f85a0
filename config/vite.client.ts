import { defineConfig } from 'vite';
import { declarationsAsCommonJs } from './emit-file.ts';

export default defineConfig({
  publicDir: false,
  logLevel: 'warn',
  plugins: [declarationsAsCommonJs()],
  build: {
    ssr: true,
    ssrEmitAssets: true,
    target: 'node20',
    outDir: 'dist/client',
    rolldownOptions: { input: 'src/client/index.ts', output: { chunkFileNames: '[name]-[hash].js' } },
  },
});
