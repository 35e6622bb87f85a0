import type { ActionTarget, GraphElement, TargetRef } from '../client';
import { cursorAfter } from '../protocol/cursor';
import { CONTROLS, FIELDS } from '../protocol/roles';
import { bestNamed, fold } from '../protocol/text';
import { describe } from './elements';
import { quote } from './text';
import { type ArgumentsOf, type Call, UsageError } from './tool';

/** Described once, on `click`: the other tools refer to it. */
export const TARGET = {
  ref: { type: 'string', description: 'From a snapshot, like kd12. Or give a name, which also reaches plain text' },
  role: { type: 'string', description: 'button, link, textbox, text…' },
  name: { type: 'string' },
  within: { type: 'string', description: 'Text of its row, card or dialog' },
} as const;

export const BARE_TARGET = {
  ref: { type: 'string' },
  role: { type: 'string' },
  name: { type: 'string' },
  within: { type: 'string' },
} as const;

export type TargetArguments = ArgumentsOf<typeof TARGET>;

/** The roles that a name alone most likely means. The first is waited for if nothing has the name yet. */
const PRESSABLE = ['button', ...CONTROLS, 'generic'];
export const FILLABLE = ['textbox', ...FIELDS, 'checkbox', 'radio', 'switch', 'listbox', 'radiogroup'];

const POINT = /^\s*(shot_\w+)\s*:\s*(\d+(?:\.\d+)?)\s*,\s*(\d+(?:\.\d+)?)\s*$/;
const MOST_CANDIDATES = 8;
const SAY_WHICH = 'Say which element: give ref from a snapshot, or role and name.';

export function refOf(typed: string, { references }: Call): TargetRef {
  const [, screenshotId, x, y] = POINT.exec(typed) ?? [];
  if (screenshotId) return { by: 'point', screenshotId, x: Number(x), y: Number(y) };
  const value = references.resolve(typed);
  if (value) return { by: 'instanceId', value, asFirstShown: true };
  throw new UsageError(`${quote(typed, 40)} is no reference from a snapshot. Take one, or give a role and a name.`);
}

/** Nothing if the arguments name none. Models fill unused arguments with empty text. */
export async function optionalTarget(
  { ref, role, name, within }: TargetArguments,
  call: Call,
  likelyRoles = PRESSABLE,
): Promise<ActionTarget | undefined> {
  const place = within?.trim() || undefined;
  if (ref?.trim()) {
    // What contradicts a role or name beside the reference is not touched. A snapshot may have cut the name.
    const expectedName = name?.trim() && !name.endsWith('…') ? name : undefined;
    return { ref: refOf(ref, call), expectedRole: role?.trim() || undefined, expectedName };
  }
  if (role?.trim()) return { ref: { by: 'semantic', role, name: name ?? undefined, within: place } };
  if (name?.trim()) return { ref: await refNamed(name, place, call, likelyRoles) };
  if (place) throw new UsageError('within needs a role or a name beside it.');
  return undefined;
}

export async function requiredTarget(args: TargetArguments, call: Call, likelyRoles?: string[]): Promise<ActionTarget> {
  const target = await optionalTarget(args, call, likelyRoles);
  if (!target) throw new UsageError(SAY_WHICH);
  return target;
}

export async function focusedTarget(call: Call): Promise<ActionTarget> {
  const { focus } = await call.connection.use((client) => client.graph({ maxElements: 1 }, call));
  const inFocus =
    focus && (await call.connection.use((client) => client.graph({ scope: focus, maxElements: 1 }, call)));
  const [field] = inFocus ? inFocus.elements : [];
  if (!field || !FIELDS.has(field.role)) throw new UsageError(`No field has the focus. ${SAY_WHICH}`);
  return { ref: { by: 'instanceId', value: field.instanceId } };
}

/** To a reader, the text right before a field without a name is its name. */
async function namelessFieldAfter(
  caption: GraphElement[],
  name: string,
  call: Call,
): Promise<GraphElement | undefined> {
  const bare = (text = '') => fold(text).replace(/[\s:*]+$/, '');
  if (bare(caption[0]?.name) !== bare(name)) return undefined;
  const cursor = cursorAfter(caption, undefined);
  const { elements } = await call.connection.use((client) => client.graph({ cursor, maxElements: 2 }, call));
  const [field, next] = elements.map((each) => (FIELDS.has(each.role) && !each.name ? each : undefined));
  return next ? undefined : field;
}

async function refNamed(
  name: string,
  within: string | undefined,
  call: Call,
  likelyRoles: string[],
): Promise<TargetRef> {
  const { elements } = await call.connection.use((client) => client.graph({ query: name }, call));
  const best = (candidates: typeof elements) => bestNamed(candidates, name, (each) => each.name ?? '').matches;
  const likely = best(elements.filter(({ role }) => likelyRoles.includes(role)));
  const matches = likely.length > 0 || likelyRoles === FILLABLE ? likely : best(elements);
  const roles = new Set(matches.map(({ role }) => role));
  // A list without a name goes by the caption that it shows.
  const [list, another] = elements.filter(
    (each) => each.role === 'combobox' && !each.name && fold(each.state?.textValue ?? '') === fold(name),
  );
  if (likely.length === 0 && list && !another && !within) return { by: 'instanceId', value: list.instanceId };
  const captions =
    likelyRoles === FILLABLE && likely.length === 0 && !within
      ? best(elements.filter(({ role }) => role === 'text'))
      : [];
  const field = captions.length === 1 ? await namelessFieldAfter(captions, name, call) : undefined;
  if (field) return { by: 'instanceId', value: field.instanceId };
  if (roles.size <= 1) return { by: 'semantic', role: matches[0]?.role ?? likelyRoles[0] ?? 'button', name, within };
  const listed = matches.slice(0, MOST_CANDIDATES).map((each) => describe(each, call.references, true));
  throw new UsageError(`Several kinds of element have that name: ${listed.join(', ')}. Give its role or reference.`);
}
