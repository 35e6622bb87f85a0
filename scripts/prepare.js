// npm runs this before it packs the project or installs it from git or a folder, and also after each install here.
import { realpathSync } from 'node:fs';
import { run, runNpm } from './lib/run.js';

const { INIT_CWD = '.', npm_command: command = '', npm_config_global: isGlobal } = process.env;
const isHere = realpathSync(INIT_CWD) === realpathSync('.');
const onlyInstallsPackages = isHere && isGlobal !== 'true' && !['pack', 'publish', 'link'].includes(command);

if (!onlyInstallsPackages) {
  // The outer command's flags and mode are not meant for the build, and its output may be JSON or a file name.
  const flags = { npm_config_global: 'false', npm_config_dry_run: 'false', npm_config_json: 'false' };
  const env = { ...process.env, ...flags, NODE_ENV: 'production' };
  /** @type {import('node:child_process').SpawnSyncOptions} */
  const options = { env, stdio: ['ignore', process.stderr, process.stderr] };
  run(process.execPath, ['scripts/install-packages.js'], options);
  runNpm(['run', 'build'], options);
}
