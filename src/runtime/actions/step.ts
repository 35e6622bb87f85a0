// Checks an action.request before it is accepted.
import type { Selector } from '../../messaging/frame';
import type { ActionRequest } from '../../protocol/action';
import { type ActionId, type ArgsOf, catalogue, type Descriptor, isActionId } from '../../protocol/catalogue';
import { Fault, parse } from '../../protocol/fault';
import type { TargetRef } from '../../protocol/target';
import { webUrl } from '../../protocol/url';

/** One action with its `args` parsed: a whole request, or one step of a batch. */
export interface Step {
  request: ActionRequest;
  /** `app.invoke` for any that is not ours. */
  actionId: ActionId;
  args: object;
  steps?: Step[];
  /** In its batch. */
  next?: Step | undefined;
}

export function refuse(field: string, why: string): never {
  throw new Fault('bad_request', `${field}: ${why}`, { field });
}

function checkUrl(url: string | undefined, field: string): void {
  if (url !== undefined && !webUrl(url, 'https://base.invalid'))
    refuse(field, 'expected an http or https URL, or a path');
}

/** `selectors` gets each CSS selector and XPath in the request, which only a browser can check. */
export function admit(request: ActionRequest, selectors: Selector[], path = 'payload'): Step {
  function checkRef(ref: TargetRef | undefined, field: string): void {
    if (ref?.by === 'route') checkUrl(ref.value, `${field}.value`);
    if (ref?.by === 'point' && field.includes('.signals.')) refuse(field, 'a signal cannot name a point');
    if (ref?.by !== 'runtimeHint') return;
    for (const kind of ['css', 'xpath'] as const)
      if (ref[kind]) selectors.push({ kind, text: ref[kind], field: `${field}.${kind}` });
  }

  const { actionId, target, verification } = request;
  checkRef(target?.ref, `${path}.target.ref`);
  for (const [at, signal] of verification?.signals?.entries() ?? []) {
    if ('target' in signal) checkRef(signal.target, `${path}.verification.signals.${at}.target`);
  }
  if (!isActionId(actionId))
    return { request, actionId: 'app.invoke', args: { action: actionId, input: request.args ?? {} } };
  const descriptor: Descriptor = catalogue[actionId];
  const args = parse(descriptor.args, request.args ?? {}, `${path}.args`);
  const hasSignals = Boolean(verification?.signals?.length);
  if (actionId === 'x.wait' && !hasSignals) refuse(`${path}.verification.signals`, 'x.wait needs at least one signal');
  if (actionId === 'nav.navigate' || actionId === 'x.tabs.open')
    checkUrl((args as ArgsOf<'nav.navigate'>).url, `${path}.args.url`);
  if (actionId === 'x.drag') checkRef((args as ArgsOf<'x.drag'>).to, `${path}.args.to`);
  if (actionId === 'x.drag' && (args as ArgsOf<'x.drag'>).to.by === 'point' && target?.ref?.by !== 'point')
    refuse(`${path}.args.to`, 'a drag to a point must start at one');
  if (actionId !== 'x.batch') return { request, actionId, args };

  if (hasSignals) refuse(`${path}.verification.signals`, 'put signals on a step, or add x.wait as the last one');
  const steps = (args as ArgsOf<'x.batch'>).steps.map((step, at) => {
    const field = `${path}.args.steps.${at}`;
    if (step.actionId === 'x.batch') refuse(`${field}.actionId`, 'batches do not nest');
    if (step.actionId === 'x.tabs.select') refuse(`${field}.actionId`, 'a batch stays in its tab');
    if (step.idempotencyKey) refuse(`${field}.idempotencyKey`, 'put the key on the batch');
    return admit(step, selectors, field);
  });
  for (const [at, step] of steps.entries()) step.next = steps[at + 1];
  return { request, actionId, args, steps };
}
