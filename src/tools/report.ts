// An action's result as a reply.
import type { Action, ActionId, ActionResult, Changes } from '../client';
import { changeLines, eventLines, isNewPage } from './changes';
import { failureLines, outcomeOf } from './failures';
import { perform } from './perform';
import { snapshotOfNewPage } from './snapshot';
import { mention, quote, toJson } from './text';
import type { Call, Reply } from './tool';

const LONGEST_VALUE = 2000;
const NEW_PAGE_TOKENS = 3000;

export const PAST_TENSE: Record<ActionId, string> = {
  'ui.read': 'Read',
  'ui.focus': 'Focused',
  'ui.highlight': 'Highlighted',
  'ui.activate': 'Clicked',
  'ui.enterText': 'Typed into',
  'ui.clearText': 'Cleared',
  'ui.setValue': 'Set',
  'ui.choose': 'Chose in',
  'ui.toggle': 'Set',
  'ui.expand': 'Expanded',
  'ui.collapse': 'Collapsed',
  'ui.open': 'Opened',
  'ui.close': 'Closed',
  'ui.scrollIntoView': 'Scrolled to',
  'ui.scroll': 'Scrolled',
  'ui.submit': 'Submitted',
  'nav.navigate': 'Navigated',
  'app.invoke': "Ran the page's action",
  'x.pressKey': 'Pressed the key',
  'x.hover': 'Hovered over',
  'x.drag': 'Dragged',
  'x.upload': 'Uploaded to',
  'x.wait': 'The wait is over',
  'x.batch': 'Ran every step',
  'x.handoff': 'The person has finished',
  'x.screenshot': 'Took a screenshot',
  'x.tabs.list': 'Listed the tabs',
  'x.tabs.open': 'Opened a tab',
  'x.tabs.select': 'Selected the tab',
  'x.tabs.close': 'Closed the tab',
};

/** What these return only repeats the changes. */
const RETURNS_NOTHING_NEW = /^(?:ui\.(?!read|scroll$)|nav\.|x\.(?:upload|screenshot|tabs\.open))/;
const MAY_BE_SO_ALREADY = /^ui\.(?:toggle|choose|setValue|expand|collapse|open|close|enterText|clearText)$/;

function headline({ actionId, resolvedTarget, sideEffectState }: ActionResult): string {
  // Only its row tells one nameless control from the next.
  const row =
    !resolvedTarget?.name && resolvedTarget?.within && /^(?:checkbox|radio|switch|button)$/.test(resolvedTarget.role)
      ? ` within ${quote(resolvedTarget.within, 40)}`
      : '';
  const target = resolvedTarget && mention(resolvedTarget, 40) + row;
  if (sideEffectState === 'none' && MAY_BE_SO_ALREADY.test(actionId)) return `Nothing to do: ${target} is so already.`;
  if (sideEffectState === 'none' && actionId === 'ui.scroll') return 'Nothing to do: it scrolls no further that way.';
  const verb = Object.hasOwn(PAST_TENSE, actionId) ? PAST_TENSE[actionId as ActionId] : PAST_TENSE['app.invoke'];
  return `${[verb, actionId !== 'x.pressKey' && target].filter(Boolean).join(' ')}.`;
}

function returnedLines({ actionId, returnValue = {}, metadata, resolvedTarget }: ActionResult, all: Changes): string[] {
  const { value, atEnd, redacted } = returnValue;
  if (actionId === 'ui.scroll') return atEnd ? ['at the end'] : [];
  if (RETURNS_NOTHING_NEW.test(actionId)) {
    if (redacted && resolvedTarget) return [`${mention(resolvedTarget, 40)} has the value, which is secret`];
    const isChoice = actionId === 'ui.choose';
    // A code editor is listed without its value, and a list may show its choice beside itself.
    const isShown = metadata?.changes?.updated?.some(({ state }) =>
      isChoice ? state?.textValue === value : state?.textValue !== undefined,
    );
    const isListed = all.updated?.some(
      ({ instanceId, state }) => instanceId === resolvedTarget?.instanceId && state?.textValue === value,
    );
    return typeof value === 'string' && !isShown && !isListed
      ? [`${isChoice ? 'chosen' : 'value'} ${quote(value)}`]
      : [];
  }
  const json = toJson(returnValue);
  if (json === '{}') return [];
  return [`returned ${json.length > LONGEST_VALUE ? quote(json, LONGEST_VALUE) : json}`];
}

/** Choosing opens and filters a list by itself, so the agent has never seen the options that go. */
function changesOf({ actionId, metadata }: ActionResult): Changes {
  const changes = metadata?.changes ?? {};
  if (actionId !== 'ui.choose' && actionId !== 'ui.setValue') return changes;
  return { ...changes, removed: changes.removed?.filter(({ role }) => role !== 'option' && role !== 'listbox') };
}

/** The net changes of steps that ran one after another. */
function merged(all: Changes[]): Changes {
  const since = all.slice(
    Math.max(
      0,
      all.findLastIndex(({ route }) => route?.loaded),
    ),
  );
  const joined = <Key extends 'toasts' | 'dialogs' | 'tabs' | 'downloads' | 'other'>(key: Key) =>
    all.flatMap((each): unknown[] => each[key] ?? []) as Changes[Key];
  const latest = new Map(
    since.flatMap(({ added = [], updated = [] }) => [...added, ...updated]).map((each) => [each.instanceId, each]),
  );
  const addedIds = new Set(since.flatMap(({ added = [] }) => added.map(({ instanceId }) => instanceId)));
  const lastSeen = (id: string) =>
    since.findLastIndex(({ added = [] }) => added.some(({ instanceId }) => instanceId === id));
  const removed = since.flatMap(({ removed = [] }, at) =>
    removed.filter(({ instanceId }) => lastSeen(instanceId) <= at),
  );
  for (const { instanceId } of removed) latest.delete(instanceId);
  // Between steps a name may have changed more than once.
  if (since.length > 1) for (const [id, each] of latest) latest.set(id, { ...each, formerName: undefined });
  const route = since.findLast((each) => each.route)?.route;
  return {
    route: route && { ...route, loaded: since[0]?.route?.loaded },
    added: [...latest.values()].filter(({ instanceId }) => addedIds.has(instanceId)),
    updated: [...latest.values()].filter(({ instanceId }) => !addedIds.has(instanceId)),
    removed: removed.filter(({ instanceId }) => !addedIds.has(instanceId)),
    omitted: since.reduce((sum, { omitted = 0 }) => sum + omitted, 0) || undefined,
    toasts: joined('toasts'),
    dialogs: joined('dialogs'),
    tabs: joined('tabs'),
    downloads: joined('downloads'),
    other: joined('other'),
  };
}

async function pageLines(changes: Changes, call: Call): Promise<string[]> {
  // The action has its result, and a snapshot that fails must not hide that.
  const page = isNewPage(changes) ? await snapshotOfNewPage(call, NEW_PAGE_TOKENS).catch(() => undefined) : undefined;
  return page ? [...eventLines(changes, call), page.text] : changeLines(changes, call);
}

export function stepsOf(result: ActionResult): ActionResult[] {
  return result.actionId === 'x.batch' ? ((result.returnValue?.results ?? []) as ActionResult[]) : [result];
}

/** Tells of steps that ran one after another, of which only the last can have failed. */
export async function report(results: ActionResult[], call: Call, successLine?: string): Promise<Reply> {
  const last = results.at(-1) as ActionResult;
  const steps = results.flatMap(stepsOf);
  const succeeded = steps.filter(({ status }) => status === 'succeeded');
  const outcome = outcomeOf(last);
  const changes = merged(steps.map(changesOf));
  const told = [...succeeded.flatMap((step) => returnedLines(step, changes)), ...(await pageLines(changes, call))];
  const done = successLine ?? results.map(headline).join(' ');
  const before =
    succeeded.length > 0 ? [`Done before that, and not to be repeated: ${succeeded.map(headline).join(' ')}`] : [];
  const opening = outcome === 'done' ? [done] : [...failureLines(last, call), ...before];
  const isListed = told.length > 0 && !told[0]?.startsWith('Page ');
  const text = [
    `${opening.join('\n')}${isListed ? `${outcome === 'done' ? ' ' : '\n'}On the page:` : ''}`,
    ...told,
  ].join('\n');
  return { outcome, text, data: results.length === 1 ? last : { status: last.status, results } };
}

export async function performAndReport(action: Action, call: Call): Promise<Reply> {
  return report([await perform(action, call)], call);
}
