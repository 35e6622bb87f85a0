// Every message between an agent and the runtime, with its payload. The description for other languages is made of this.
import {
  actionAnswer,
  actionProgress,
  actionRequest,
  actionResult,
  confirmationRequest,
  executionMode,
} from './action';
import { appActionDeclaration } from './app';
import { dictionary, identifier } from './envelope';
import { deltaOp, pageGraph, stateRequest } from './graph';
import { initializedPayload, initializePayload, resumePayload } from './session';
import { signalKinds, webSignal } from './signal';
import { z } from './zod';

const nothing = z.object({});
const withGraph = z.object({ graph: pageGraph });
const actionHandle = identifier;

const actionDescriptor = appActionDeclaration.omit({ input: true }).extend({
  target: z.enum(['required', 'optional', 'none']),
  argsSchema: dictionary,
  executionModes: z.array(executionMode),
});

const unfinishedAction = z.object({
  actionHandle,
  actionId: identifier,
  state: z.enum(['received', ...actionProgress.shape.stage.options]),
  confirmation: confirmationRequest.optional(),
});

export const responses = {
  'session.initialized': initializedPayload.extend({ browser: z.string().optional() }),
  'session.resumed': z.object({
    resumeToken: z.string(),
    cursor: z.string().optional(),
    unfinished: z.array(unfinishedAction),
    results: z.array(actionResult),
    isObserving: z.boolean().optional(),
  }),
  'session.pong': nothing,
  'session.terminated': nothing,
  'capabilities.list': z.object({
    actions: z.array(actionDescriptor),
    executionModes: z.array(executionMode),
    signalKinds: z.array(z.enum(signalKinds)),
    roles: z.array(z.string()),
  }),
  'web.state.snapshot': withGraph,
  'web.observe.started': withGraph,
  'web.observe.stopped': nothing,
  'action.accepted': z.object({ actionHandle, actionId: identifier, status: z.literal('accepted') }),
  'action.cancelled': z.object({ actionHandle, status: z.literal('cancelled'), reason: z.string().optional() }),
  'action.confirmation.acknowledged': z.object({ actionHandle, confirmationId: identifier }),
};

export const requests = {
  'session.initialize': { payload: initializePayload, answer: 'session.initialized' },
  'session.resume': { payload: resumePayload, answer: 'session.resumed' },
  'session.ping': { payload: nothing, answer: 'session.pong' },
  'session.terminate': { payload: nothing, answer: 'session.terminated' },
  'capabilities.get': { payload: nothing, answer: 'capabilities.list' },
  'web.state.get': { payload: stateRequest, answer: 'web.state.snapshot' },
  'web.observe.start': { payload: stateRequest.pick({ maxElements: true }), answer: 'web.observe.started' },
  'web.observe.stop': { payload: nothing, answer: 'web.observe.stopped' },
  'action.request': { payload: actionRequest, answer: 'action.accepted' },
  'action.cancel': { payload: actionAnswer, answer: 'action.cancelled' },
  'action.confirmation.grant': { payload: actionAnswer, answer: 'action.confirmation.acknowledged' },
  'action.confirmation.deny': { payload: actionAnswer, answer: 'action.confirmation.acknowledged' },
} satisfies Record<string, { payload: z.ZodType; answer: keyof typeof responses }>;

export const events = {
  'action.progress': actionProgress,
  'action.confirmation.request': confirmationRequest,
  'action.result': actionResult,
  'web.state.delta': z.object({ baseRevision: z.string(), revision: z.string(), ops: z.array(deltaOp) }),
  'web.signal': z.object({ signal: webSignal }),
  /** The agent did not ask for it. */
  'web.observe.stopped': z.object({ reason: z.string() }),
  'x.control': z.object({ tabId: z.int(), state: z.enum(['paused', 'taken_over', 'resumed', 'stopped', 'closed']) }),
};
