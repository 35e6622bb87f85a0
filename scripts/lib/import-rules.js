import { posix } from 'node:path';
import { parseSync } from 'vite';

/** The parts of the protocol that do not bring Zod, which would add 90 kB to every frame and to every shell command. */
const ZOD_FREE = [
  'author',
  'fault-error',
  'problem',
  'target-problems',
  'limits',
  'percent',
  'text',
  'keys',
  'roles',
  'cursor',
].map((name) => `src/protocol/${name}`);

/**
 * What each layer may import besides itself, and of which layers only the types. A file's layer is the first
 * that holds it. Packages are left to each platform's tsconfig, but for Zod and the browser's API.
 * @type {Record<string, { code: string[], types?: string[] }>}
 */
const LAYERS = {
  ...Object.fromEntries(ZOD_FREE.map((file) => [file, { code: ZOD_FREE, types: ['src/protocol'] }])),
  'src/protocol': { code: [...ZOD_FREE, 'zod'] },
  'src/messaging': { code: ZOD_FREE, types: ['src/protocol'] },
  'src/binding/server': { code: ['src/protocol', 'src/binding'] },
  'src/binding': { code: ['src/protocol'] },
  'src/runtime': { code: ['src/protocol', 'src/messaging'] },
  'src/background': { code: ['src/protocol', 'src/messaging', 'src/runtime', 'src/binding', 'browser API'] },
  'src/page': { code: [...ZOD_FREE, 'src/messaging'], types: ['src/protocol'] },
  'src/sdk': { code: ['src/messaging'] },
  'src/ui': { code: ['src/protocol', 'src/messaging', 'public', 'browser API'] },
  'src/relay': { code: ['src/protocol', 'src/binding', 'src/binding/server', 'src/home', 'zod'] },
  'src/home': { code: ['src/protocol'] },
  'src/client': { code: [...ZOD_FREE, 'src/binding', 'src/home'], types: ['src/protocol', 'zod'] },
  'src/tools': { code: [...ZOD_FREE, 'src/client', 'src/home'], types: ['src/protocol'] },
  'src/mcp': { code: ['src/protocol', 'src/client', 'src/home', 'src/tools', 'package', 'zod'] },
  'src/cli': {
    code: [
      'src/protocol',
      'src/binding',
      'src/binding/server',
      'src/relay',
      'src/home',
      'src/client',
      'src/tools',
      'src/mcp',
      'package',
    ],
  },
  public: { code: [] },
  entrypoints: { code: ['src/protocol', 'src/messaging', 'src/background', 'src/page', 'src/ui', 'browser API'] },
};

/**
 * One line for each import of a file that points the wrong way.
 * @param {string} file Relative to the project, with forward slashes.
 * @param {string} source
 */
export function wrongImports(file, source) {
  const layer = layerOf(file);
  const rule = LAYERS[layer];
  if (!rule) return [`${file}: belongs to no layer; add one to scripts/lib/import-rules.js`];
  return importsOf(file, source).flatMap(({ specifier, isTypeOnly }) => {
    const target = targetOf(specifier, file);
    if (!target || target === layer) return [];
    /** @param {string} each */
    const covers = (each) => each === target || (each === 'src/protocol' && ZOD_FREE.includes(target));
    if (rule.code.some(covers)) return [];
    if (!rule.types?.some(covers)) return [`${file}: ${layer} may not import ${target} ("${specifier}")`];
    return isTypeOnly ? [] : [`${file}: ${layer} may only "import type" from ${target} ("${specifier}")`];
  });
}

/** @param {string} path */
function layerOf(path) {
  const bare = path.replace(/\.(?:[jt]sx?|json)$/, '');
  return Object.keys(LAYERS).find((layer) => bare === layer || bare.startsWith(`${layer}/`)) ?? bare;
}

/**
 * @param {string} specifier
 * @param {string} file
 */
function targetOf(specifier, file) {
  if (specifier.startsWith('.')) return layerOf(posix.join(posix.dirname(file), specifier));
  // WXT's names for the project's root.
  if (/^(?:@@?|~~?)\//.test(specifier)) return layerOf(specifier.slice(specifier.indexOf('/') + 1));
  if (/^zod(?:\/|$)/.test(specifier)) return 'zod';
  return /^(?:wxt|webextension-polyfill)(?:\/|$)/.test(specifier) ? 'browser API' : undefined;
}

/**
 * @param {string} file
 * @param {string} source
 */
function importsOf(file, source) {
  const { program, module } = parseSync(file, source);
  // Only a whole "import type" counts: `import { type A }` still loads the module.
  const declared = program.body.flatMap((node) => {
    if (!('source' in node) || !node.source) return [];
    const kind = node.type === 'ImportDeclaration' ? node.importKind : node.exportKind;
    return { specifier: node.source.value, isTypeOnly: kind === 'type' };
  });
  const dynamic = module.dynamicImports.map(({ moduleRequest: { start, end } }) => ({
    specifier: source.slice(start + 1, end - 1),
    isTypeOnly: false,
  }));
  return [...declared, ...dynamic];
}
