import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

/** The pages that serve one of `apps/`. */
export async function pagesOf(app) {
  const { outputFiles } = await build({
    absWorkingDir: fileURLToPath(new URL('.', import.meta.url)),
    entryPoints: { app: `./apps/${app}` },
    outdir: '/',
    bundle: true,
    write: false,
    minify: true,
    format: 'esm',
    banner: { js: 'window.process = { env: {} };' },
    jsx: 'automatic',
    tsconfigRaw: {},
    alias: { vue: 'vue/dist/vue.esm-bundler.js' },
    define: { 'process.env.NODE_ENV': '"production"', global: 'window' },
    loader: Object.fromEntries(['.ttf', '.woff', '.woff2', '.svg', '.png', '.gif'].map((kind) => [kind, 'dataurl'])),
    logLevel: 'silent',
  });
  const content = (kind) => outputFiles.find(({ path }) => path.endsWith(kind))?.text ?? '';
  const headers = { 'cache-control': 'max-age=600' };
  return {
    '/': `<link rel="stylesheet" href="/${app}.css">
      <div id="app" style="max-width: 720px; padding: 16px 32px 300px"></div>
      <script type="module" src="/${app}.js"></script>`,
    [`/${app}.js`]: { content: content('.js'), headers },
    [`/${app}.css`]: { content: content('.css'), headers },
  };
}
