import type { input } from 'zod';
import type { ActionRequest, ExecutionMode } from '../protocol/action';
import type { ActionId, catalogue } from '../protocol/catalogue';
import type { GraphElement } from '../protocol/graph';
import type { ActionTarget } from '../protocol/target';

/** An action's `args` as they are sent. A page's own action takes whatever its schema says. */
export type ActionArgs<Id extends string> = Id extends ActionId
  ? input<(typeof catalogue)[Id]['args']>
  : Record<string, unknown>;

/** The payload of an `action.request`, with its `args` typed by the action. */
export type Action<Id extends string = string> = Omit<ActionRequest, 'actionId' | 'args'> & {
  actionId: Id;
} & (Record<string, never> extends ActionArgs<Id> ? { args?: ActionArgs<Id> | undefined } : { args: ActionArgs<Id> });

export interface Capabilities {
  actions: {
    id: string;
    description: string;
    target: 'required' | 'optional' | 'none';
    argsSchema: Record<string, unknown>;
    executionModes: ExecutionMode[];
  }[];
  executionModes: ExecutionMode[];
  signalKinds: string[];
  roles: string[];
}

/** `within` is text of the row, item, card or dialog around it. */
export function byRole(role: string, name?: string, place?: { within?: string; scope?: string }): ActionTarget {
  return { ref: { by: 'semantic', role, name, ...place } };
}

/** An element of a graph or of a result. */
export function byElement({ instanceId }: Pick<GraphElement, 'instanceId'>): ActionTarget {
  return { ref: { by: 'instanceId', value: instanceId } };
}
