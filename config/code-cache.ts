import { execFileSync } from 'node:child_process';
import type { Plugin } from 'vite';

/** V8 ignores a cache that another version of it has made, and compiles the source. */
const loaderOf = (script: string) => `const { readFileSync } = require('node:fs');
const filename = __dirname + '/${script}';
const options = { filename, cachedData: readFileSync(filename + '.cache') };
const script = new (require('node:vm').Script)(readFileSync(filename, 'utf8'), options);
script.runInThisContext()(require, filename, __dirname, (name) => import(name));
`;

/** In a process of its own, since the cache holds only for the flags that it was made under: here, the defaults. */
const COMPILER = `
  const source = fs.readFileSync(0, 'utf8');
  v8.setFlagsFromString('--no-lazy');
  const script = new vm.Script(source);
  v8.setFlagsFromString('--lazy');
  process.stdout.write(script.createCachedData());`;

/** Has the `entry` file run a CommonJS bundle from V8's bytecode, which Node 20 cannot cache by itself. */
export function codeCache(entry: string): Plugin {
  return {
    name: 'code-cache',
    generateBundle(_, bundle) {
      const chunk = Object.values(bundle).find((each) => each.type === 'chunk');
      if (!chunk) return this.error('There is no bundle to compile.');
      // A script that `vm` has compiled cannot import.
      const body = chunk.code.replace(/(?<![.\w])import\(/g, '__import(');
      chunk.code = `(function (require, __filename, __dirname, __import) {${body}\n})`;
      const cache = execFileSync(process.execPath, ['-e', COMPILER], { input: chunk.code, maxBuffer: 2 ** 26 });
      this.emitFile({ type: 'asset', fileName: `${chunk.fileName}.cache`, source: cache });
      this.emitFile({ type: 'asset', fileName: entry, source: loaderOf(chunk.fileName) });
    },
  };
}
