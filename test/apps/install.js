// Installs the applications that these tests drive.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { run } from '../../scripts/lib/run.js';

const missing = [
  ...(existsSync('/usr/share/dokuwiki/doku.php') ? [] : ['dokuwiki']),
  ...(spawnSync('php', ['--version']).status === 0 ? [] : ['php-cli']),
];

if (missing.length > 0) {
  if (process.getuid?.() !== 0 || !existsSync('/etc/debian_version')) {
    console.error(`These tests need Debian's packages. As root, run: apt-get install ${missing.join(' ')}`);
    process.exit(1);
  }
  console.log(`Installing ${missing.join(' and ')} with apt, for the tests on real applications.`);
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  run('apt-get', ['update', '-qq'], { env });
  run('apt-get', ['install', '-qq', '--no-install-recommends', ...missing], { env });
}
