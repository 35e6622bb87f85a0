// Runs before any package is installed, so it may import only Node's own modules.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { runNpm } from './lib/run.js';

/**
 * @param {string} lockfile
 * @returns {Record<string, { version?: string, optional?: boolean }>}
 */
const packagesOf = (lockfile) => (existsSync(lockfile) ? JSON.parse(readFileSync(lockfile, 'utf8')).packages : {});

const [folder = '.'] = process.argv.slice(2);
const lockfile = join(folder, 'package-lock.json');
const installed = packagesOf(join(folder, 'node_modules/.package-lock.json'));
const isLacking = Object.entries(packagesOf(lockfile)).some(
  ([path, { version, optional }]) => path !== '' && !optional && installed[path]?.version !== version,
);

if (isLacking) {
  console.log(`Installing the npm packages of ${lockfile}.`);
  runNpm(['ci', '--include=dev', '--no-audit', '--no-fund'], { cwd: folder });
}
