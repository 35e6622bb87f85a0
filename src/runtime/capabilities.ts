import type { ExecutionMode } from '../protocol/action';
import { catalogue, type Descriptor } from '../protocol/catalogue';
import { ROLES } from '../protocol/roles';
import { signalKinds } from '../protocol/signal';
import { z } from '../protocol/zod';

/** The payload of `capabilities.list`, given the modes that this browser has. */
export function capabilities(executionModes: readonly ExecutionMode[]) {
  const actions = Object.entries<Descriptor>(catalogue).map(([id, { description, target, args, modes }]) => ({
    id,
    description,
    target,
    argsSchema: z.toJSONSchema(args, { io: 'input' }),
    executionModes: modes.filter((mode) => executionModes.includes(mode)),
  }));
  return { actions, executionModes, signalKinds, roles: ROLES };
}
