// Adding a controller that is not our relay.
import { BindingClient, TransportError } from '../../binding/client';
import { type BindingPaths, defaultPaths } from '../../binding/paths';
import type { Refusal, RemoteForm } from '../../messaging/popup';
import { Author } from '../../protocol/envelope';
import { browserName } from '../../protocol/pairing';
import { initialize } from '../link/plain-session';
import { Refused } from '../person/refused';
import type { StoredController } from '../person/settings';
import { controllerAddress, REACHING_MS } from './address';

type RemoteController = Extract<StoredController, { kind: 'remote' }>;

function pathOf(form: RemoteForm, name: keyof BindingPaths): string {
  const typed = form[name].trim().replace(/\{\s*sessionId\s*\}/gi, '{sessionId}');
  if (!typed) return defaultPaths[name];
  const isTemplate = name !== 'sessionPath';
  if (/[\s#\\]|:\/\//.test(typed) || typed.includes('{sessionId}') !== isTemplate) throw new Refused('bad_path');
  return typed.startsWith('/') ? typed : `/${typed}`;
}

function refusalOf(error: unknown): Refusal {
  if (error instanceof TransportError)
    return error.status === 401 || error.status === 403 ? 'bad_token' : 'not_a_controller';
  // These are how `fetch` fails and times out.
  return error instanceof TypeError || error instanceof DOMException ? 'unreachable' : 'not_a_controller';
}

/** Checks the form, and opens the session that the link then takes over. */
export async function meetRemote(form: RemoteForm) {
  const { origin, pathname, host } = controllerAddress(form.address);
  const name = browserName.safeParse(form.name.trim() || host.slice(0, 60)).data;
  if (!name) throw new Refused('bad_name');
  const token = form.token.trim().replace(/^Bearer\s+/i, '');
  if (!/^[!-~]+$/.test(token)) throw new Refused('bad_token');
  const controller: RemoteController = {
    kind: 'remote',
    id: crypto.randomUUID(),
    name,
    baseUrl: origin + pathname.replace(/\/+$/, ''),
    token,
    approves: false,
    sessionPath: pathOf(form, 'sessionPath'),
    messagePathTemplate: pathOf(form, 'messagePathTemplate'),
    eventStreamPathTemplate: pathOf(form, 'eventStreamPathTemplate'),
  };
  const author = new Author({ role: 'bridge', id: 'uiap-bridge-link' });
  const session = await initialize(new BindingClient(controller), author, AbortSignal.timeout(REACHING_MS)).catch(
    (error) => {
      throw new Refused(refusalOf(error));
    },
  );
  return { controller, session };
}
