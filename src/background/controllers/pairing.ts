// The extension's side of pairing with a relay.
import { TransportError } from '../../binding/client';
import { defaults } from '../../protocol/limits';
import {
  CODE_LENGTH,
  PAIR_PATH,
  PROOF_PATH,
  pairing,
  pairRefusal,
  plainCode,
  proof,
  prove,
} from '../../protocol/pairing';
import { Stranger } from '../link/dialler';
import { Refused } from '../person/refused';
import type { StoredController } from '../person/settings';
import { controllerAddress, REACHING_MS } from './address';

type PairedRelay = Extract<StoredController, { kind: 'relay' }>;

const CODE = new RegExp(`^[A-Z\\d]{${CODE_LENGTH}}$`);

async function post(url: string, token: string, body: object, signal: AbortSignal) {
  const response = await fetch(url, {
    method: 'POST',
    headers: { authorization: `Bearer ${token}`, 'content-type': 'application/json' },
    body: JSON.stringify(body),
    credentials: 'omit',
    redirect: 'error',
    signal,
  });
  return { status: response.status, body: (await response.json().catch(() => undefined)) as unknown };
}

/** Nothing, a port or a host alone stand for the rest of the usual address. */
function relayAddress(typed: string): URL {
  const text = typed.trim().replace(/^:?(\d{1,5})$/, '127.0.0.1:$1') || '127.0.0.1';
  const url = controllerAddress(text);
  if (url.protocol === 'http:' && !url.port) url.port = String(defaults.relayPort);
  // The relay listens on IPv4 alone, and another program could hold the port on IPv6.
  if (url.hostname === 'localhost') url.hostname = '127.0.0.1';
  return url;
}

export async function pair(typedCode: string, typedAddress: string, browserName: string) {
  const code = plainCode(typedCode);
  if (!CODE.test(code)) throw new Refused('malformed_code');
  const { origin, host } = relayAddress(typedAddress);
  const { status, body } = await post(
    origin + PAIR_PATH,
    code,
    { browserName },
    AbortSignal.timeout(REACHING_MS),
  ).catch(() => {
    throw new Refused('unreachable');
  });
  const paired = status === 200 ? pairing.safeParse(body).data : undefined;
  if (!paired) throw new Refused(pairRefusal.safeParse(body).data?.reason ?? 'not_a_controller');
  const { id: pairingId, token, key } = paired;
  const controller: PairedRelay = {
    kind: 'relay',
    id: crypto.randomUUID(),
    name: host,
    baseUrl: origin,
    token,
    pairingId,
    key,
    approves: false,
  };
  return { controller, browserName: paired.browserName };
}

/** Throws unless the paired relay is what listens at its address. */
export async function checkProof({ baseUrl, pairingId, key }: PairedRelay, signal: AbortSignal): Promise<void> {
  const challenge = crypto.randomUUID();
  const { status, body } = await post(baseUrl + PROOF_PATH, pairingId, { challenge }, signal);
  if (status === 401) throw new TransportError(status, 'the pairing is revoked');
  const expected = await prove(key, challenge, Number(new URL(baseUrl).port));
  if (proof.safeParse(body).data?.proof !== expected) throw new Stranger();
}
