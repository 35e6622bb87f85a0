import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { findBrowser } from '../../src/cli/find-browser';

let folder;

function file(name, mode = 0o755) {
  writeFileSync(join(folder, name), '', { mode });
  return join(folder, name);
}

beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), 'find-browser-'));
  vi.stubEnv('PATH', folder);
  vi.stubEnv('UIAP_BRIDGE_FIREFOX', undefined);
});

afterEach(() => {
  vi.unstubAllEnvs();
  rmSync(folder, { recursive: true });
});

test('the flag comes before the variable, and that before the PATH', async () => {
  const [onPath, inVariable, inFlag] = [file('firefox-esr'), file('one'), file('two')];
  file('firefox', 0o644);
  expect(await findBrowser('firefox')).toBe(onPath);
  vi.stubEnv('UIAP_BRIDGE_FIREFOX', inVariable);
  expect(await findBrowser('firefox')).toBe(inVariable);
  expect(await findBrowser('firefox', 'two')).toBe(inFlag);
});

test('a wrong setting is an error, even where another browser could be found', async () => {
  file('firefox');
  vi.stubEnv('UIAP_BRIDGE_FIREFOX', folder);
  await expect(findBrowser('firefox')).rejects.toThrow(/^UIAP_BRIDGE_FIREFOX names/);
});
