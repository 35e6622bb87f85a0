import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { hostname, tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { makeThrowaway } from '../../src/cli/throwaway';

test('a start clears the profiles whose owner is dead, and no others', async () => {
  const temporary = mkdtempSync(join(tmpdir(), 'throwaway-'));
  for (const name of ['TMPDIR', 'TEMP']) vi.stubEnv(name, temporary);
  onTestFinished(() => {
    vi.unstubAllEnvs();
    rmSync(temporary, { recursive: true });
  });
  const dead = { format: 1, pid: spawnSync(process.execPath, ['--version']).pid, host: hostname() };
  const owners = {
    'uiap-dead': dead,
    'uiap-alive': { ...dead, pid: process.pid },
    'uiap-container': { ...dead, host: 'elsewhere' },
    'uiap-notes': undefined,
    other: dead,
  };
  for (const [name, owner] of Object.entries(owners)) {
    mkdirSync(join(temporary, name, 'profile'), { recursive: true });
    if (owner) writeFileSync(join(temporary, name, 'owner.json'), JSON.stringify(owner));
  }

  const { folder, remove } = await makeThrowaway();
  expect(readdirSync(temporary)).toContain(basename(folder));
  await remove();
  expect(readdirSync(temporary).sort()).toEqual(['other', 'uiap-alive', 'uiap-container', 'uiap-notes']);
});
