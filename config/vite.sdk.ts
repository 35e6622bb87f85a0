import { defineConfig } from 'vite';

export default defineConfig({
  publicDir: false,
  logLevel: 'warn',
  build: { outDir: 'dist/sdk', minify: false, lib: { entry: 'src/sdk/index.ts', formats: ['es'], fileName: 'index' } },
});
