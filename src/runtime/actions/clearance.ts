// Getting the person's word where an operation needs it (AR §5.3, §14).
import type { ConfirmationRequest } from '../../protocol/action';
import { defaults } from '../../protocol/limits';
import { Problem } from '../../protocol/problem';
import { mention, shorten } from '../../protocol/text';
import type { Operation } from '../operations/operation';
import { type Judgement, judge } from '../policy';
import { before, type Deadline, LATE } from '../time';
import type { Verification } from '../verification/verification';
import { expired } from './outcome';
import type { Run } from './run';
import type { Step } from './step';

const LONGEST_SHOWN = 500;

function shownArgs({ request }: Step, { secret }: Operation, url: string | undefined): Record<string, unknown> {
  const shown = (key: string, value: unknown) => {
    if (key === 'base64') return undefined;
    if (secret && (key === 'text' || key === 'value' || key === 'key')) return '[redacted]';
    return typeof value === 'string' ? shorten(value, LONGEST_SHOWN) : value;
  };
  // A user name in the address could pose as the host.
  return {
    ...JSON.parse(JSON.stringify(request.args ?? {}, shown)),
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
  const origin = frame?.header.origin ?? run.tab.place.origin;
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
    args: shownArgs(step, operation, destination),
    fields: fields?.length ? fields : undefined,
  };
}

/** Ends with the action, and with the document that the operation is bound to. */
function whileValid(run: Run, { frame }: Operation): AbortSignal {
  return frame ? AbortSignal.any([run.lifecycle.signal, frame.signal]) : run.lifecycle.signal;
}

/** Returns whether it had to ask. Throws unless the operation may run. */
export async function clear(run: Run, step: Step, operation: Operation, deadline: Deadline): Promise<boolean> {
  const { dialog } = step.args as { dialog?: { accept: boolean } };
  const judgement = judge(operation, dialog?.accept ?? false, run.sites);
  const { risk, newSites } = judgement;
  if (risk.level === 'safe') return false;
  if (risk.level === 'blocked')
    throw new Problem(
      'action_unsupported',
      'The page does not let an agent use this control. Leave it to the person.',
      { reason: 'policy', risk },
    );

  const preview = previewOf(run, step, operation, judgement);
  const request = run.lifecycle.requestConfirmation({
    actionId: step.request.actionId,
    confirmationId: crypto.randomUUID(),
    risk,
    preview,
  });
  const prompt = { kind: 'confirmation', id: request.confirmationId, agent: run.agent, request } as const;
  const answer = await run.prompts.show(prompt, (given) =>
    before(deadline.orIn(defaults.personMs), given, whileValid(run, operation)),
  );
  if (answer === LATE) throw expired('approval');
  if (!answer.agreed)
    throw new Problem('confirmation_denied', `The request was denied${answer.reason ? `: ${answer.reason}` : '.'}`, {
      note: answer.reason,
    });
  for (const site of newSites) await run.sites.allow(site);
  return true;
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
    kind: 'handoff',
    id: crypto.randomUUID(),
    agent: run.agent,
    note,
    origin: run.tab.place.origin,
    canContinue,
  } as const;
  const answer = await run.prompts.show(prompt, (given) => {
    const done = canContinue
      ? given
      : Promise.race([
          given.then(() => ({ agreed: false })),
          verification.personActed().then((agreed) => ({ agreed })),
        ]);
    return before(deadline.orIn(defaults.personMs), done, run.lifecycle.signal);
  });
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
