// The domain actions that a page declares (AR §10.1).
import { type AppAction, appActionDeclaration } from '../../protocol/app';
import { Fault, parse } from '../../protocol/fault';
import { Problem } from '../../protocol/problem';
import { z } from '../../protocol/zod';
import { type Frame, unlessGone } from '../tab/frame';
import type { Tab } from '../tab/tab';
import { prepareIn } from './in-page';
import type { Preparer } from './operation';

/** Those that are well formed, the top document's first. */
export async function appActionsOf(tab: Tab): Promise<{ frame: Frame; action: AppAction }[]> {
  const frames = [...tab.frames.values()].sort((a, b) => Number(b.isTop) - Number(a.isTop));
  const lists = await Promise.all(frames.map((frame) => frame.call('appActions', null).catch(unlessGone)));
  return frames.flatMap((frame, at) =>
    (lists[at] ?? [])
      .flatMap((each) => appActionDeclaration.safeParse(each).data ?? [])
      .map((action) => ({ frame, action })),
  );
}

/** References that lead to each other multiply the work. */
const MOST_REFERENCES = 32;

/** A copy that cannot stall us. Its regular expressions are left to the page. */
function tamed(schema: object): Record<string, unknown> {
  const json = JSON.stringify(schema);
  if (json.split('"$ref"').length > MOST_REFERENCES + 1) throw new Error('Too many references');
  return JSON.parse(json, (_, part) => {
    if (typeof part?.pattern === 'string') delete part.pattern;
    if (!part?.patternProperties) return part;
    const { patternProperties, additionalProperties, ...rest } = part;
    return rest;
  });
}

/** Throws a fault that names the wrong field, below `path`. */
export function checkInput({ input: schema }: AppAction, input: unknown, path: string): void {
  let validator: z.ZodType;
  try {
    validator = z.fromJSONSchema(tamed(schema ?? {}));
  } catch {
    throw new Fault('bad_request', `${path}: the app's schema for it cannot be read, so nothing fits it`, {
      field: path,
    });
  }
  parse(validator, input, path);
}

export const invoke: Preparer<'app.invoke'> = async (attempt) => {
  const { tab, args, until, signal } = attempt;
  await tab.entered(until, signal);
  const all = await appActionsOf(tab);
  const found = all.find(({ action }) => action.id === args.action);
  if (!found)
    throw new Problem(
      'action_unsupported',
      `There is no action ${JSON.stringify(args.action)}, of ours or of the page. capabilities.get lists those there are.`,
    );
  try {
    checkInput(found.action, args.input, 'input');
  } catch (error) {
    const { message, detail } = Fault.from(error);
    throw new Problem('action_unsupported', message, { ...detail, reason: 'invalid_input' });
  }
  return prepareIn(found.frame, attempt);
};
