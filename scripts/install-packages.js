// Runs before any package is installed, so it may import only Node's own modules.
import { existsSync, readFileSync } from 'node:fs';
import { run } from './lib/run.js';

/**
 * @param {string} lockfile
 * @returns {Record<string, { version?: string, optional?: boolean }>}
 */
const packagesOf = (lockfile) => (existsSync(lockfile) ? JSON.parse(readFileSync(lockfile, 'utf8')).packages : {});

const installed = packagesOf('node_modules/.package-lock.json');
const isLacking = Object.entries(packagesOf('package-lock.json')).some(
  ([path, { version, optional }]) => path !== '' && !optional && installed[path]?.version !== version,
);

if (isLacking) {
  console.log('Installing the npm packages of package-lock.json.');
  // On Windows npm is a batch file, which only a shell can start.
  run('npm', ['ci', '--include=dev', '--no-audit', '--no-fund'], { shell: process.platform === 'win32' });
}
