import type { ActionRequest, ActionResult, SideEffectState } from '../../protocol/action';
import { limits } from '../../protocol/limits';
import { Problem } from '../../protocol/problem';

export type Outcome = Omit<ActionResult, 'actionHandle' | 'actionId'>;

/** Trying again cannot help with these. */
const FINAL =
  /^(?:action_unsupported|target_required|confirmation_denied|execution_mode_unavailable|unsafe_retry_refused)$/;

export function expired(what: string): Problem {
  return new Problem('cancelled', `Time ran out while the action was waiting for ${what}.`, { reason: 'expired' });
}

/** The outcome of an action that ended on `error`. */
export function failure(
  error: unknown,
  sideEffectState: SideEffectState,
  request?: Pick<ActionRequest, 'verification'>,
): Outcome {
  const { code, message, detail } = Problem.from(error).error;
  return {
    status: code === 'cancelled' || code === 'confirmation_denied' ? 'cancelled' : 'failed',
    verification: { passed: false, policy: request?.verification?.policy ?? 'capability-default', observed: [] },
    sideEffectState,
    error: { code, message, retryable: sideEffectState === 'none' && !FINAL.test(code), detail },
  };
}

/** The outcome of an action that the journal shows open after the background has died. */
export function restarted(wasDispatched: boolean): Outcome {
  const detail = { reason: 'restarted' };
  const during =
    'The extension restarted while the action ran. It may have had its effect, so look before you repeat it.';
  const earlier = 'The extension restarted before the action ran. It is safe to send it again.';
  return wasDispatched
    ? failure(new Problem('internal_runtime_error', during, detail), 'unknown')
    : failure(new Problem('cancelled', earlier, detail), 'none');
}

/** A result without anything that the page showed. */
export function bareResult<Result extends Partial<ActionResult>>({
  returnValue,
  metadata,
  resolvedTarget,
  ...rest
}: Result) {
  const { verification, error } = rest;
  return {
    ...rest,
    verification: verification && { ...verification, observed: [], missing: undefined },
    error: error && {
      code: error.code,
      message: `The action ended as ${error.code}. Its details were not kept.`,
      retryable: error.retryable,
    },
  } as unknown as Result;
}

/** A result that no message could carry still tells its verdict. */
export function withinLimit(outcome: Outcome): Outcome {
  const isTooLarge = outcome.returnValue && JSON.stringify(outcome.returnValue).length > limits.returnValueLength;
  return isTooLarge ? { ...bareResult(outcome), metadata: { returnValueOmitted: true } } : outcome;
}
