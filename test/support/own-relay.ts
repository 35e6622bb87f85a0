import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished, vi } from 'vitest';
import { PAIR_PATH, type Pairing } from '../../src/protocol/pairing';
import { FakeExtension } from './fake-extension';
import { runProgram } from './program';

/** A config folder, not yet made, for this test and the commands that it runs. A relay ends when it is removed. */
export function scratchHome(): string {
  const folder = mkdtempSync(join(tmpdir(), 'home-'));
  const home = join(folder, 'my config');
  vi.stubEnv('UIAP_BRIDGE_HOME', home);
  vi.stubEnv('UIAP_BRIDGE_URL', undefined);
  vi.stubEnv('UIAP_BRIDGE_TOKEN', undefined);
  onTestFinished(() => {
    vi.unstubAllEnvs();
    rmSync(folder, { recursive: true, maxRetries: 50 });
  });
  return home;
}

/** Runs the built command to its end. */
export const command = (...args: string[]) => runProgram(process.execPath, ['dist/cli/main.js', ...args]);

export async function jsonOf(...args: string[]) {
  const { out, err } = await command(...args, '--json');
  if (!out) throw new Error(err);
  return JSON.parse(out);
}

export async function post(url: string, token: string, json: object = {}, headers: object = {}) {
  const response = await fetch(url, {
    method: 'POST',
    headers: { authorization: `Bearer ${token}`, 'content-type': 'application/json', ...headers },
    body: JSON.stringify(json),
  });
  return { status: response.status, ...((await response.json()) as object) };
}

/** Redeems a code, and connects. */
export async function pairedExtension({ baseUrl, code }: { baseUrl: string; code: string }, browserName: string) {
  const pairing = (await post(baseUrl + PAIR_PATH, code, { browserName })) as unknown as Pairing;
  const extension = new FakeExtension(baseUrl, pairing.token);
  await extension.connected();
  return Object.assign(extension, { pairing });
}
