import { spawnSync } from 'node:child_process';

/**
 * Runs a program in this terminal, and ends this process if it fails.
 * @param {string} program
 * @param {string[]} args
 * @param {import('node:child_process').SpawnSyncOptions} [options]
 */
export function run(program, args, options) {
  const { status, error } = spawnSync(program, args, { stdio: 'inherit', ...options });
  if (status === 0) return;
  console.error(`"${program} ${args.join(' ')}" failed${error ? `: ${error.message}` : '.'}`);
  process.exit(status ?? 1);
}

/**
 * @param {string[]} args
 * @param {import('node:child_process').SpawnSyncOptions} [options]
 */
export function runNpm(args, options) {
  // On Windows npm is a batch file, which only a shell can start.
  run('npm', args, { ...options, shell: process.platform === 'win32' });
}
