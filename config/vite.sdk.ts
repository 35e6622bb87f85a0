import { defineConfig } from 'vite';
import { declarationsAsCommonJs } from './emit-file.ts';

export default defineConfig({
  publicDir: false,
  logLevel: 'warn',
  plugins: [declarationsAsCommonJs()],
  build: { outDir: 'dist/sdk', minify: false, lib: { entry: 'src/sdk/index.ts', formats: ['es'], fileName: 'index' } },
});
