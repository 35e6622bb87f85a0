// Getting the person's word where an operation needs it (AR §5.3, §14).

import type { ConfirmationRequest } from '../../protocol/action';
import { defaults } from '../../protocol/limits';
import { Problem } from '../../protocol/problem';
import { mention, REDACTED, shorten } from '../../protocol/text';
import type { Operation } from '../operations/operation';
import { type Judgement, judge } from '../policy';
import { before, type Deadline, LATE } from '../time';
import type { Verification } from '../verification/verification';
import type { Account } from './account';
import { awaitResumption } from './holding';
import { expired } from './outcome';
import type { Run } from './run';
import type { Step } from './step';

const LONGEST_SHOWN = 500;

function shownArgs(
  { request, actionId, args }: Step,
  { secret }: Operation,
  url: string | undefined,
): Record<string, unknown> {
  const shown = (key: string, value: unknown) => {
    if (key === 'base64') return undefined;
    if (secret && (key === 'text' || key === 'value' || key === 'key')) return REDACTED;
    return typeof value === 'string' ? shorten(value, LONGEST_SHOWN) : value;
  };
  // A key that the action ignores could pose as one of the form's fields.
  const used = Object.entries(request.args ?? {}).filter(
    ([key]) => actionId !== request.actionId || Object.hasOwn(args, key),
  );
  // A user name in the address could pose as the host.
  return {
    ...JSON.parse(JSON.stringify(Object.fromEntries(used), shown)),
    ...(url && { url: shorten(url.replace(/^(https?:\/\/)[^/?#]*@/, '$1'), LONGEST_SHOWN) }),
  };
}

function previewOf(
  run: Run,
  step: Step,
  operation: Operation,
  { destination }: Judgement,
): ConfirmationRequest['preview'] {
  const { target, fields, frame, effects } = operation;
  const origin = frame?.header.origin ?? (operation.closes ?? run.tab).place.origin;
  const setOff = (step.actionId === 'ui.activate' ? [] : effects).find(
    ({ gesture, name }) => gesture === 'press' && name && name !== target?.name,
  );
  const parts = [
    step.request.actionId,
    target && `on ${mention(target)}`,
    setOff && `which sets off ${mention(setOff)}`,
    `at ${origin}`,
  ];
  return {
    summary: parts.filter(Boolean).join(' '),
    origin,
    target,
    setsOff: setOff?.name,
    args: shownArgs(step, operation, destination),
    fields: fields?.length ? fields : undefined,
  };
}

/** Ends with the action, and with the document that the operation is bound to. */
function whileValid(run: Run, { frame }: Operation): AbortSignal {
  return frame ? AbortSignal.any([run.lifecycle.signal, frame.signal]) : run.lifecycle.signal;
}

function asking({ agent, controller, tab }: Run, deadline: Deadline) {
  const until = deadline.orIn(defaults.personMs);
  return { id: crypto.randomUUID(), agent, controller: controller.name, tabId: tab.id, until };
}

function pointAt({ frame }: Operation): () => void {
  return () => frame?.tell('present', { highlight: 'spotlight' });
}

function judgeUnlessBlocked(run: Run, step: Step, operation: Operation, account: Account): Judgement {
  const judgement = judge(step, operation, run.person);
  const { risk } = judgement;
  if (risk.level !== 'blocked') return judgement;
  account.decision = 'blocked';
  throw new Problem('action_unsupported', risk.reason ?? '', { reason: 'policy', risk });
}

/** Throws unless the operation may run. The `account` gets the decision. */
export async function clear(
  run: Run,
  step: Step,
  operation: Operation,
  account: Account,
  deadline: Deadline,
): Promise<void> {
  const judgement = judgeUnlessBlocked(run, step, operation, account);
  const { risk, newSites } = judgement;
  if (risk.level === 'safe') return;

  account.decision = 'unanswered';
  // Before the agent hears of a request that nobody would be shown.
  run.person.prompts.checkRoom();
  const asked = asking(run, deadline);
  const request = run.lifecycle.requestConfirmation({
    actionId: step.request.actionId,
    confirmationId: asked.id,
    grantor: run.controller.approves() ? 'controller' : 'person',
    risk,
    preview: previewOf(run, step, operation, judgement),
  });
  const answer = await run.person.prompts.show(
    { ...asked, kind: 'confirmation', request, newSites },
    pointAt(operation),
    (given) => before(asked.until, given, whileValid(run, operation)),
  );
  if (answer === LATE) throw expired('approval');
  account.decision = !answer.agreed ? 'denied' : answer.byController ? 'approved_by_controller' : 'approved';
  if (!answer.agreed)
    throw new Problem('confirmation_denied', `The request was denied${answer.reason ? `: ${answer.reason}` : '.'}`, {
      note: answer.reason,
    });
  await awaitResumption(run, deadline);
  // The person may have become stricter meanwhile.
  judgeUnlessBlocked(run, step, operation, account);
  for (const site of newSites) await run.person.sites.allow(site, answer.always ? 'always' : 'once');
}

export function noteForPerson({ handoff, target, needsPerson }: Operation): string | undefined {
  return needsPerson
    ? `Please press the ${target ? mention(target) : 'highlighted control'} yourself: the page accepts only your own input for it.`
    : handoff;
}

/** Waits until the person has done their part. */
export async function awaitPerson(
  run: Run,
  note: string,
  operation: Operation,
  verification: Verification,
  deadline: Deadline,
): Promise<void> {
  const canContinue = operation.handoff !== undefined;
  const prompt = {
    ...asking(run, deadline),
    kind: 'handoff',
    note,
    origin: run.tab.place.origin,
    canContinue,
  } as const;
  const answer = await run.person.prompts.show(
    prompt,
    operation.needsPerson ? () => {} : pointAt(operation),
    (given) => {
      const done = canContinue
        ? given
        : Promise.race([
            given.then(() => ({ agreed: false })),
            verification.personActed().then((agreed) => ({ agreed })),
          ]);
      return before(prompt.until, done, run.lifecycle.signal);
    },
  );
  if (answer !== LATE && answer.agreed) return;
  if (!canContinue)
    throw new Problem(
      'user_activation_required',
      'The control needs the input of the person, and they did not give it.',
    );
  throw answer === LATE
    ? expired('the person')
    : new Problem('cancelled', 'The person cancelled.', { reason: 'person' });
}
