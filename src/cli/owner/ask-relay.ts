import { loopbackUrl, readConfig } from '../../home/config';
import { whoListens } from '../../home/identity';
import { type OwnRelay, runningRelay } from '../../home/locate';
import { ownTokens } from '../../home/tokens';
import { NoRelayError, UserError } from '../../home/user-error';
import { OWNER_PATH, type OwnerApi } from '../../relay/owner-api';

const TIMEOUT_MS = 10_000;

export async function askRelay<Name extends keyof OwnerApi>(
  { baseUrl, ownerToken }: Omit<OwnRelay, 'token'>,
  name: Name,
  asked: Parameters<OwnerApi[Name]>[0] = {},
): Promise<ReturnType<OwnerApi[Name]>> {
  const response = await fetch(`${baseUrl}${OWNER_PATH}/${name}`, {
    method: 'POST',
    headers: { authorization: `Bearer ${ownerToken}`, 'content-type': 'application/json' },
    body: JSON.stringify(asked),
    signal: AbortSignal.timeout(TIMEOUT_MS),
  }).catch(() => {
    throw new NoRelayError(`The relay at ${baseUrl} did not answer. "uiap-bridge doctor" says why.`);
  });
  const answer = await response.json();
  if (response.ok) return answer as ReturnType<OwnerApi[Name]>;
  throw new UserError((answer as { payload: { message: string } }).payload.message);
}

/** The user's relay if it runs, whatever else may have its port. */
export function relayIfRunning(): Promise<OwnRelay | undefined> {
  return runningRelay().catch((error) => {
    if (error instanceof NoRelayError) return undefined;
    throw error;
  });
}

/** Gives an order to the user's relay, and says whether one was running. `ifSilent` says where that leaves things. */
export async function orderRelay(name: 'reload' | 'stop', ifSilent: string): Promise<boolean> {
  const { port } = readConfig();
  const { owner } = ownTokens();
  const listener = await whoListens(port, owner);
  if (listener === 'silent') throw new NoRelayError(`The program on port ${port} does not answer. ${ifSilent}`);
  if (listener === 'ours') await askRelay({ baseUrl: loopbackUrl(port), ownerToken: owner }, name);
  return listener === 'ours';
}

/** Has a running relay take up a change in the config folder. One that starts later reads it anyway. */
export async function reloadRelay(): Promise<void> {
  await orderRelay('reload', 'The change is saved. If that is your relay, restart it.');
}
