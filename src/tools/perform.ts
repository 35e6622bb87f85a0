// Runs an action for a tool, and sees that the call never hangs on a question that only its own caller can answer.
import type { Action, ActionResult, ActOptions, Client, ConfirmationRequest } from '../client';
import { errorReply } from './error-reply';
import { inToolTerms } from './failures';
import { mention, quote } from './text';
import { type Call, Interruption, type Reply, UsageError } from './tool';

/** An action that has not begun by then is queued behind another. */
const TURN_MS = 250;
const ID_LENGTH = 6;
const MOST_NAMED = 5;

export function idOf({ confirmationId }: ConfirmationRequest): string {
  return confirmationId.slice(0, ID_LENGTH);
}

const toggling = (checked: unknown) => (checked === undefined ? 'toggle' : checked ? 'check' : 'uncheck');

function namesOf(things: { name?: unknown }[]): string {
  const names = things.slice(0, MOST_NAMED).map(({ name }) => quote(String(name), 60));
  return `${names.join(', ')}${things.length > names.length ? ' and more' : ''}`;
}

function summaryOf({ actionId, preview, risk }: ConfirmationRequest, call: Call): string {
  const { target, args, origin } = preview;
  const ticked = (preview.fields ?? []).filter(({ name, value }) => name && value === '✓');
  const what = [
    args?.button === 'right' && 'right',
    args?.count === 2 && 'double',
    actionId === 'ui.toggle' ? toggling(args?.checked) : inToolTerms(actionId, call).slice(0, -1),
    target && mention(target),
    args?.option !== undefined && `option ${quote(String(args.option), 80)}`,
    Array.isArray(args?.files) && `with ${namesOf(args.files)}`,
    target?.within && `within ${quote(target.within, 80)}`,
    ticked.length > 0 && `with ${namesOf(ticked)} ticked`,
    typeof args?.url === 'string' ? quote(args.url) : `on ${quote(origin)}`,
  ];
  return `${what.filter(Boolean).join(' ')}${risk.reason ? `, because: ${quote(risk.reason)}` : ''}`;
}

function pendingReply(request: ConfirmationRequest, call: Call): Reply {
  const answer = (approve: boolean) => call.spell('confirm', { id: idOf(request), approve });
  const text = [
    `Not done yet: its words or surroundings look risky, and the person has left the approval to you: ${summaryOf(request, call)}`,
    `If they want this: ${answer(true)}. If not: ${answer(false)}. Any other action that changes the page withdraws it.`,
  ];
  return { outcome: 'pending', text: text.join('\n'), data: { status: 'pending', id: idOf(request), ...request } };
}

/** The action's result. Throws an `Interruption`, and leaves the action waiting, if the controller is asked. */
export function awaitResult(
  start: (options: ActOptions) => Promise<ActionResult>,
  call: Call,
  decide: (request: ConfirmationRequest) => boolean | undefined = () => undefined,
): Promise<ActionResult> {
  return new Promise((resolve, reject) => {
    start({
      signal: call.signal,
      onProgress({ stage, note = '' }) {
        if (stage === 'waiting_for_user') call.onWait(`Waiting for the person: ${quote(note)}`);
      },
      onConfirmation(request) {
        const decision = decide(request);
        if (decision !== undefined) return decision;
        if (request.grantor !== 'controller')
          return call.onWait(`Waiting for the person to approve in the UIAP Bridge popup: ${summaryOf(request, call)}`);
        if (call.approves) return true;
        if (!call.signal.aborted) reject(new Interruption(pendingReply(request, call)));
      },
    }).then(resolve, reject);
  });
}

/** With `onlyLooks`, a request that awaits the controller is left standing, and this action gives way instead. */
export function perform(action: Action, call: Call, onlyLooks = false): Promise<ActionResult> {
  return call.connection.use(async (client) => {
    if (call.connection.hasLostTab) await checkTab(client, action, call);
    const givingWay = new AbortController();
    let timer: ReturnType<typeof setTimeout> | undefined;
    async function clearWay(handle: string): Promise<void> {
      const obstacle = await requestAhead(client, handle, call);
      if (!obstacle) return;
      if (onlyLooks) givingWay.abort(obstacle);
      else client.follow(obstacle.actionHandle, { onConfirmation: () => false }).catch(() => {});
    }
    const start = (options: ActOptions) =>
      client.act(
        { ...action, quiet: true },
        {
          ...options,
          signal: onlyLooks ? AbortSignal.any([call.signal, givingWay.signal]) : call.signal,
          onAccepted(handle) {
            timer = setTimeout(clearWay, TURN_MS, handle);
          },
        },
      );
    const result = await awaitResult(start, call).finally(() => clearTimeout(timer));
    if (!givingWay.signal.aborted || result.status === 'succeeded') return result;
    const answer = call.spell('confirm', { id: idOf(givingWay.signal.reason), approve: false });
    throw new UsageError(
      `A request awaits your answer, and until then only snapshot can look at the page. To drop it: ${answer}`,
    );
  });
}

/** The request of this session, if any, that keeps an action queued until the controller answers it. */
async function requestAhead(client: Client, handle: string, call: Call): Promise<ConfirmationRequest | undefined> {
  const unfinished = await client.unfinished().catch(() => []);
  if (!unfinished.some(({ actionHandle, state }) => actionHandle === handle && state === 'received')) return undefined;
  const request = unfinished.find(({ confirmation }) => confirmation)?.confirmation;
  if (request?.grantor === 'controller') return request;
  if (request) call.onWait(`Waiting behind a request that the person has not answered: ${summaryOf(request, call)}`);
  return undefined;
}

/** A new session starts in the tab that was shared last, which need not be the one that the agent was in. */
async function checkTab(client: Client, { actionId }: Action, call: Call): Promise<void> {
  if (!actionId.startsWith('x.tabs.')) {
    const { returnValue } = await client.act({ actionId: 'x.tabs.list' }, { signal: call.signal });
    if (((returnValue?.tabs ?? []) as unknown[]).length > 1) {
      const text = `Nothing was done: the session had ended, and several tabs are shared. Choose one: ${call.spell('tabs')}`;
      throw new Interruption(errorReply('failed', 'tab_unknown', text, 'none'));
    }
  }
  call.connection.hasLostTab = false;
}
