// The messages of the Action Runtime (AR §5, §6).
import { dictionary, identifier } from './envelope';
import { graphElement, risk, route } from './graph';
import { limits } from './limits';
import { successSignal } from './signal';
import { actionTarget, resolvedTarget } from './target';
import { z } from './zod';

export const executionMode = z.enum(['appAction', 'semanticUi', 'externalDriver', 'inputSynthesis', 'visionAssist']);
export type ExecutionMode = z.infer<typeof executionMode>;

const duration = z.number().min(0).max(limits.timeoutMs);
const verificationPolicy = z.enum(['capability-default', 'any', 'all', 'none']);
export const signalList = z.array(successSignal).max(limits.signals);

const verificationSpec = z.object({
  policy: verificationPolicy.optional(),
  signals: signalList.optional(),
  timeoutMs: duration.optional(),
  requireRevisionAdvance: z.boolean().optional(),
});
export type VerificationSpec = z.infer<typeof verificationSpec>;

const presentationHints = z.object({
  ghostCursor: z.boolean().optional(),
  highlight: z.enum(['none', 'outline', 'spotlight']).optional(),
  narration: z.string().max(500).optional(),
  pace: z.enum(['instant', 'humanized']).optional(),
});
export type PresentationHints = z.infer<typeof presentationHints>;

export const actionRequest = z.object({
  actionId: identifier,
  target: actionTarget.optional(),
  args: dictionary.optional(),
  preferredExecutionModes: z.array(executionMode).optional(),
  verification: verificationSpec.optional(),
  presentation: presentationHints.optional(),
  timeoutMs: duration.optional(),
  idempotencyKey: z.string().min(1).max(256).optional(),
  /** Of all progress, only `waiting_for_user` is sent. */
  quiet: z.boolean().optional(),
  metadata: dictionary.optional(),
});
export type ActionRequest = z.infer<typeof actionRequest>;

/** The payload of `action.cancel`, `action.confirmation.grant` and `action.confirmation.deny`. */
export const actionAnswer = z.object({
  actionHandle: identifier,
  confirmationId: identifier.optional(),
  reason: z.string().max(2000).optional(),
});
export type ActionAnswer = z.infer<typeof actionAnswer>;

export const actionProgress = z.object({
  actionHandle: identifier,
  stage: z.enum([
    'resolving_target',
    'checking_preconditions',
    'awaiting_confirmation',
    'executing',
    'verifying',
    'waiting_for_user',
    'recovering',
  ]),
  chosenExecutionMode: executionMode.optional(),
  resolvedTarget: resolvedTarget.optional(),
  note: z.string().optional(),
  detail: dictionary.optional(),
});
export type ActionProgress = z.infer<typeof actionProgress>;
export type Stage = ActionProgress['stage'];

export const confirmationRequest = z.object({
  actionHandle: identifier,
  actionId: identifier,
  confirmationId: identifier,
  /** `controller` where the person has handed approval over. They can then still answer themselves. */
  grantor: z.enum(['person', 'controller']),
  risk,
  preview: z.object({
    summary: z.string(),
    origin: z.string(),
    target: resolvedTarget.optional(),
    /** The button that a key or a submit stands for. */
    setsOff: z.string().optional(),
    args: dictionary.optional(),
    /** What the form that would be sent holds. A secret field has no value. */
    fields: z.array(z.object({ name: z.string(), value: z.string().optional() })).optional(),
  }),
});
export type ConfirmationRequest = z.infer<typeof confirmationRequest>;

export const runtimeError = z.object({
  code: z.enum([
    'action_unsupported',
    'target_required',
    'target_not_found',
    'target_ambiguous',
    'stale_target',
    'target_not_interactable',
    'confirmation_denied',
    'user_activation_required',
    'cross_origin_unavailable',
    'closed_shadow_unavailable',
    'execution_mode_unavailable',
    'verification_failed',
    'unsafe_retry_refused',
    'cancelled',
    'internal_runtime_error',
  ]),
  message: z.string(),
  retryable: z.boolean().optional(),
  detail: dictionary.optional(),
});
export type RuntimeError = z.infer<typeof runtimeError>;

const nativeDialog = z.object({ type: z.enum(['alert', 'confirm', 'prompt']), message: z.string() });
export type NativeDialog = z.infer<typeof nativeDialog>;

const changedElement = graphElement.extend({
  /** The name that it had, if it lies in a row and has another now. */
  formerName: z.string().optional(),
});
export type ChangedElement = z.infer<typeof changedElement>;

/** What an action changed. Only the parts that did are present. */
export const changes = z.object({
  route: route.extend({ loaded: z.boolean().optional(), httpStatus: z.number().optional() }).optional(),
  added: z.array(changedElement).optional(),
  updated: z.array(changedElement).optional(),
  removed: z.array(graphElement.pick({ instanceId: true, role: true, name: true })).optional(),
  /** How many more elements changed than are listed. */
  omitted: z.number().optional(),
  toasts: z.array(z.string()).optional(),
  dialogs: z.array(nativeDialog.extend({ accepted: z.boolean().optional() })).optional(),
  focus: z.string().optional(),
  /** The tabs that opened. */
  tabs: z.array(route.extend({ tabId: z.number() })).optional(),
  downloads: z.array(z.object({ fileName: z.string() })).optional(),
  /** Effects that the graph cannot show, such as a scroll or a new look. */
  other: z.array(z.string()).optional(),
});
export type Changes = z.infer<typeof changes>;

const verificationOutcome = z.object({
  passed: z.boolean(),
  policy: verificationPolicy,
  observed: z.array(successSignal),
  missing: z.array(successSignal).optional(),
  timeoutMs: z.number().optional(),
});
export type VerificationOutcome = z.infer<typeof verificationOutcome>;

export const actionResult = z.object({
  actionHandle: identifier,
  actionId: identifier,
  status: z.enum(['succeeded', 'failed', 'cancelled']),
  chosenExecutionMode: executionMode.optional(),
  resolvedTarget: resolvedTarget.optional(),
  verification: verificationOutcome,
  sideEffectState: z.enum(['none', 'applied', 'unknown']),
  stateRevision: z.string().optional(),
  returnValue: dictionary.optional(),
  error: runtimeError.optional(),
  metadata: z.looseObject({ changes: changes.optional() }).optional(),
});
export type ActionResult = z.infer<typeof actionResult>;
export type SideEffectState = ActionResult['sideEffectState'];
