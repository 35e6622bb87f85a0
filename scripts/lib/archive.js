import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import JSZip from 'jszip';

/** The same files then always make the same archive. */
const FIXED_DATE = new Date('2000-01-01T00:00:00Z');

/**
 * The content of each file below `folder`, by its path from there.
 * @param {string} folder
 * @param {(path: string) => boolean} [isWanted] Asked of folders too.
 * @returns {[string, Buffer][]}
 */
export function filesIn(folder, isWanted = () => true, prefix = '') {
  return readdirSync(join(folder, prefix))
    .sort()
    .map((name) => prefix + name)
    .filter(isWanted)
    .flatMap((path) =>
      statSync(join(folder, path)).isDirectory()
        ? filesIn(folder, isWanted, `${path}/`)
        : [[path, readFileSync(join(folder, path))]],
    );
}

/**
 * @param {string} path
 * @param {[string, Buffer | string][]} files
 */
export async function writeArchive(path, files) {
  const zip = new JSZip();
  for (const [name, content] of files) zip.file(name, content, { date: FIXED_DATE, createFolders: false });
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, await zip.generateAsync({ type: 'nodebuffer', compression: 'DEFLATE' }));
}
