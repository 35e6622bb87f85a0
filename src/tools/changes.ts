// What an action changed, as lines.
import type { Changes, GraphElement } from '../client';
import { limits } from '../protocol/limits';
import { DIALOGS } from '../protocol/roles';
import { countFitting } from './budget';
import { describe, isEcho, isSameRow } from './elements';
import { shiftIn } from './shift';
import { placeOf } from './snapshot';
import { counted, mention, quote } from './text';
import type { Call } from './tool';

const CHANGE_TOKENS = 2500;
const MOST_REMOVED = 4;
const ALWAYS_NEWS = /^(?:theme changed|copied to the clipboard)$/;

/** A page that is new, or mostly so, is told whole rather than by its changes. */
export function isNewPage({ route, omitted }: Changes): boolean {
  return route !== undefined && (route.loaded === true || omitted !== undefined);
}

/** What the graph does not show afterwards. */
export function eventLines({ route, toasts = [], dialogs = [], tabs = [], downloads = [] }: Changes, call: Call) {
  const status = route?.httpStatus ?? 0;
  return [
    ...(status >= 400 ? [`HTTP status ${status}`] : []),
    ...toasts.map((text) => `message ${quote(text, 300)}`),
    ...dialogs.map(
      ({ type, message, accepted }) =>
        `native ${mention({ role: type, name: message }, 300)}${accepted ? ' accepted' : ''}`,
    ),
    ...tabs.map((tab) => `new tab ${placeOf(tab)}; go there: ${call.spell('tabs', { select: tab.tabId })}`),
    ...downloads.map(({ fileName }) => `download ${quote(fileName)}`),
  ];
}

export function changeLines(changes: Changes, call: Call): string[] {
  const { route, toasts = [], added = [], updated = [], other = [], omitted = 0 } = changes;
  const shift = shiftIn(changes);
  const removed = shift?.gone ?? changes.removed ?? [];
  // A live region's text comes both as a message and as an element.
  const isUntold = ({ role, name = '' }: GraphElement) => role !== 'text' || !toasts.includes(name);
  const isNews = (each: GraphElement, at: number, all: GraphElement[]) =>
    isUntold(each) && !isEcho(each, all[at - 1], all[at + 1]);
  const listed = [...rowsOf('changed', updated.filter(isNews), call), ...rowsOf('added', added.filter(isNews), call)];
  const count = countFitting(listed, CHANGE_TOKENS);
  const gone = removed
    .toSorted((a, b) => Number(DIALOGS.has(b.role)) - Number(DIALOGS.has(a.role)))
    .slice(0, MOST_REMOVED)
    .map((each) => mention(each, 40));
  const omittedGone = added.length + updated.length < limits.listedChanges ? omitted : 0;
  const moreGone =
    removed.length + omittedGone > gone.length ? ` and ${removed.length + omittedGone - gone.length} more` : '';
  const unlisted = omitted - omittedGone + listed.length - count;
  const lines = [
    ...(route ? [`now ${placeOf(route)}`] : []),
    ...eventLines(changes, call),
    ...(shift ? [shiftLine(shift.fresh)] : []),
    ...listed.slice(0, count),
    ...(gone.length > 0 ? [`removed ${gone.join(', ')}${moreGone}`] : []),
    ...(unlisted > 0 ? [`and ${counted(unlisted, 'more change')}, which ${call.spell('snapshot')} shows`] : []),
  ];
  // A menu that has closed says nothing of what its item did.
  const effects = listed.length > 0 || route ? other.filter((effect) => ALWAYS_NEWS.test(effect)) : other;
  return [...lines, ...effects.map((effect) => `effect ${quote(effect)}`)];
}

function shiftLine(fresh: string[]): string {
  const news = fresh.map((name) => quote(name, 40)).join(', ');
  return `rows have shifted, and ${news ? `only this is new: ${news}` : 'nothing is new'}`;
}

function rowsOf(verb: string, elements: GraphElement[], { references }: Call): string[] {
  const rows: string[] = [];
  for (const [at, element] of elements.entries()) {
    const isWithPrevious = isSameRow(element, elements[at - 1]) && (rows.at(-1)?.length ?? 0) < 1000;
    // The choice of a list that is drawn by the page may show beside it.
    const isEmptied =
      verb === 'changed' &&
      element.state?.textValue === '' &&
      element.state.expanded === undefined &&
      element.role !== 'listbox';
    const replaced = verb === 'changed' && element.freshId ? ` in place of ${references.of(element.instanceId)}` : '';
    const text = `${describe(element, references)}${isEmptied ? ' empty' : ''}${replaced}`;
    rows.push(isWithPrevious ? `${rows.pop()} | ${text}` : `${verb} ${text}`);
  }
  return rows;
}
