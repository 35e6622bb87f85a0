// Starts from the source archive, outside the checkout, as a store's reviewer or a new user would.
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import JSZip from 'jszip';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { devDependencies, name, version } from '../../package.json';
import { testedBrowsers } from '../support/browsers';
import { startSite } from '../support/site';

const scratch = mkdtempSync(join(tmpdir(), 'package-'));
const source = join(scratch, 'source');
// Without the checkout's tools, which `npm run` puts on the PATH.
const PATH = process.env.PATH.split(delimiter)
  .filter((folder) => !folder.includes('node_modules'))
  .join(delimiter);
const env = { ...process.env, PATH, UIAP_BRIDGE_HOME: join(scratch, 'home') };

const run = async (cwd, program, ...args) => (await promisify(execFile)(program, args, { cwd, env })).stdout;
const npm = (cwd, ...args) => run(cwd, process.execPath, process.env.npm_execpath, ...args);
const archive = (kind) => readFileSync(`dist/store/${name}-${version}-${kind}.zip`);

let tarball;

beforeAll(async () => {
  for (const file of Object.values((await JSZip.loadAsync(archive('source'))).files)) {
    mkdirSync(dirname(join(source, file.name)), { recursive: true });
    writeFileSync(join(source, file.name), await file.async('nodebuffer'));
  }
  await run(source, 'git', 'init');
  await run(source, 'git', 'add', '.');
  await run(source, 'git', '-c', 'user.name=test', '-c', 'user.email=test@example.invalid', 'commit', '-m', 'Source');
  tarball = join(source, JSON.parse(await npm(source, 'pack', '--json'))[0].filename);
});

afterAll(() => rmSync(scratch, { recursive: true, maxRetries: 10 }));

test('the source archive rebuilds the Firefox archive, byte for byte', () => {
  expect(readFileSync(join(source, 'dist', 'firefox.xpi')).equals(archive('firefox'))).toBe(true);
});

test.each(['chrome', 'firefox'])('the archive for %s has what its store asks for', async (browser) => {
  const zip = await JSZip.loadAsync(archive(browser));
  const manifest = JSON.parse(await zip.file('manifest.json').async('string'));
  expect(manifest.version).toBe(version);
  expect(Object.keys(zip.files)).toEqual(expect.arrayContaining([manifest.icons[128], 'NOTICES.txt']));
  expect(manifest.browser_specific_settings?.gecko.id).toBe(
    browser === 'firefox' ? 'bridge@uiap-bridge.invalid' : undefined,
  );
});

describe.each([
  ['npm pack', () => tarball],
  ['a git URL', () => `git+${pathToFileURL(source)}`],
])('installed from %s', (_, origin) => {
  let folder, main;

  beforeAll(async () => {
    folder = mkdtempSync(join(scratch, 'user-'));
    writeFileSync(join(folder, 'package.json'), '{ "type": "module" }');
    await npm(folder, 'install', '--no-audit', '--no-fund', origin());
    main = join(folder, 'node_modules', name, 'dist', 'cli', 'main.js');
  });

  test('it has the command and both extensions, and no tool for development', async () => {
    const folders = JSON.parse(await npm(folder, 'exec', '--no', '--', name, 'extension', '--json'));
    for (const file of [
      `${folders.chrome}/manifest.json`,
      `${folders.firefox}/manifest.json`,
      `${folders.firefox}.xpi`,
    ]) {
      expect(existsSync(file), file).toBe(true);
    }
    // Puppeteer brings Node's types itself.
    const tools = Object.keys(devDependencies).filter((tool) => tool !== '@types/node');
    expect(tools.filter((tool) => existsSync(join(folder, 'node_modules', tool)))).toEqual([]);
  });

  test('the client and the SDK load, and have their types', async () => {
    const imports = `import { connect } from '${name}/client'; import { emitSignal } from '${name}/sdk';`;
    const loading = `${imports} console.log(typeof connect, typeof emitSignal)`;
    expect(await run(folder, process.execPath, '--input-type=module', '--eval', loading)).toBe('function function\n');

    const uses = `${imports}
      import { declareAction } from '${name}/sdk';
      const { status } = await (await connect()).act({ actionId: 'ui.read' });
      // @ts-expect-error
      status satisfies number;
      // @ts-expect-error
      emitSignal(1);
      // @ts-expect-error
      declareAction({ id: 1, handler() {} });`;
    writeFileSync(join(folder, 'uses.ts'), uses);
    const flags = ['--noEmit', '--strict', '--module', 'nodenext', '--types', 'node', 'uses.ts'];
    const checked = run(folder, process.execPath, resolve('node_modules/typescript/bin/tsc'), ...flags);
    expect(await checked.catch(({ stdout, message }) => stdout || message)).toBe('');
  });

  test.each(testedBrowsers)('open shares a tab in %s, and mcp clicks in it', async (browser) => {
    const site = await startSite();
    onTestFinished(site.close);
    site.serve({ '/': `<button onclick="done('watered')">Water</button>` });
    const args = [main, 'open', site.home, '--headless', '--json', '--browser', browser];
    const open = spawn(process.execPath, args, { cwd: folder, env, stdio: ['ignore', 'pipe', 'inherit'] });
    const exited = once(open, 'exit');
    onTestFinished(async () => void (open.kill() && (await exited)));
    const { baseUrl, token } = JSON.parse((await once(open.stdout, 'data'))[0]);

    const client = new Client({ name: 'test', version: '1' });
    onTestFinished(() => client.close());
    const named = { ...env, UIAP_BRIDGE_URL: baseUrl, UIAP_BRIDGE_TOKEN: token };
    await client.connect(
      new StdioClientTransport({ command: process.execPath, args: [main, 'mcp'], cwd: folder, env: named }),
    );
    expect(JSON.stringify(await client.callTool({ name: 'snapshot', arguments: {} }))).toContain('Water');
    const clicked = await client.callTool({ name: 'click', arguments: { role: 'button', name: 'Water' } });
    expect(JSON.stringify(clicked)).toContain('Done: watered');
    await expect.poll(site.reports).toEqual(['watered']);
  });
});
