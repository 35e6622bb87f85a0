import { join, resolve } from 'node:path';
import envPaths from 'env-paths';

/** The user's config folder. */
export function homeFolder(): string {
  return resolve(process.env.UIAP_BRIDGE_HOME || envPaths('uiap-bridge', { suffix: '' }).config);
}

/** What the agents' processes share. It is only a cache. */
export function agentsFolder(): string {
  return join(homeFolder(), 'agents');
}
