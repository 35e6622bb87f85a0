import type { Plugin } from 'vite';

export function emitFile(fileName: string, source: string): Plugin {
  return {
    name: `emit ${fileName}`,
    generateBundle() {
      this.emitFile({ type: 'asset', fileName, source });
    },
  };
}

/** The declarations import each other without extensions, which `nodenext` resolves only in CommonJS. */
export const declarationsAsCommonJs = () => emitFile('types/package.json', '{ "type": "commonjs" }\n');
