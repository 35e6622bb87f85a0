import type { ExecutionMode } from '../protocol/action';
import { catalogue, type Descriptor, isActionId } from '../protocol/catalogue';
import { ROLES } from '../protocol/roles';
import { signalKinds } from '../protocol/signal';
import { z } from '../protocol/zod';
import { appActionsOf } from './operations/app';
import type { Tab } from './tab/tab';
import { before, LATE } from './time';

const ASKING_MS = 2000;

/** The payload of `capabilities.list`, given the modes that this browser has. */
export async function capabilities(executionModes: readonly ExecutionMode[], tab: Tab | undefined) {
  const actions = Object.entries<Descriptor>(catalogue).map(([id, { description, target, args, modes }]) => ({
    id,
    description,
    target,
    argsSchema: z.toJSONSchema(args, { io: 'input' }),
    executionModes: modes.filter((mode) => executionModes.includes(mode)),
  }));
  const declared = tab ? await before(Date.now() + ASKING_MS, appActionsOf(tab)) : [];
  const ofApp = (declared === LATE ? [] : declared).map(({ action: { input, ...rest } }) => ({
    ...rest,
    target: 'none',
    argsSchema: input ?? {},
    executionModes: ['appAction'],
  }));
  return {
    actions: [...actions, ...ofApp.filter(({ id }) => !isActionId(id))],
    executionModes,
    signalKinds,
    roles: ROLES,
  };
}
