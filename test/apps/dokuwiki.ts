import { spawn } from 'node:child_process';
import { createHash, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';

/** What each task writes on a new page, and then adds to it. */
export const FIRST = '====== Seed list ======\n\n  * Kohlrabi, sown in März\n';
export const ADDED = '  * Salsify & "friends"\n';

const DATA_FOLDERS = 'attic cache index locks log media media_attic media_meta meta pages tmp'.split(' ');

/** Debian's DokuWiki on loopback, with a config and data of its own. Only its one user may write. */
export async function startWiki() {
  const folder = mkdtempSync(join(tmpdir(), 'dokuwiki-'));
  const [user, password] = ['marta', `pw-${randomUUID()}`];
  const settings = { savedir: `${folder}/data`, title: 'Garden club', useacl: 1, updatecheck: 0, dnslookups: 0 };
  const assignments = Object.entries(settings).map(([key, value]) => `$conf['${key}'] = ${JSON.stringify(value)};`);
  const files = {
    'prepend.php': `<?php define('DOKU_CONF', '${folder}/');`,
    'local.php': `<?php ${assignments.join(' ')}`,
    'acl.auth.php': '* @ALL 1\n* @user 8\n',
    'users.auth.php': `${user}:${createHash('sha1').update(password).digest('hex')}:Marta:marta@example.org:user\n`,
    'data/pages/start.txt': '====== Welcome ======\n\nSee the [[seed list]].\n',
  };
  for (const name of DATA_FOLDERS) mkdirSync(join(folder, 'data', name), { recursive: true });
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);

  const ini = [`auto_prepend_file=${folder}/prepend.php`, `session.save_path=${folder}/data/tmp`];
  const args = [...ini.flatMap((each) => ['-d', each]), '-S', '127.0.0.1:0', '-t', '/usr/share/dokuwiki'];
  const php = spawn('php', args, { stdio: ['ignore', 'ignore', 'pipe'] });
  const exited = once(php, 'exit');
  const url = await new Promise<string>((resolve, reject) => {
    createInterface({ input: php.stderr }).on('line', (line) => {
      const address = /\((http:\S+)\) started/.exec(line)?.[1];
      if (address) resolve(address);
    });
    exited.then(() => reject(new Error('PHP did not start')), reject);
  });

  return {
    url,
    user,
    password,
    read: (path: string) => readFileSync(join(folder, 'data', path), 'utf8'),
    async close() {
      php.kill();
      await exited;
      rmSync(folder, { recursive: true });
    },
  };
}
