// How much of a huge page must have been read before an action can be prepared.
import type { Intent } from '../../messaging/frame';
import { closest } from '../dom/tree';
import type { Item } from '../graph/item';
import type { Page } from '../page';
import { stableIdSelector } from './selectors';

/** These look for nothing but their target. The others search the page for an option, a panel or a place. */
const LOCAL_ACTION = /^(?:ui\.(?:activate|enterText|clearText|focus|highlight|toggle|read)|x\.(?:hover|pressKey))$/;

/** The target's item, where no look-alike in an unread row could be meant instead. */
function certainItem({ graph, references }: Page, { target }: Intent): Item | undefined {
  const ref = target?.ref;
  if (ref?.by === 'instanceId') return references.unchanged(ref.value, ref.asFirstShown);
  if (ref?.by !== 'stableId') return undefined;
  const [item] = graph.catalog.byStableId.get(ref.value);
  const [only, other] = item ? document.querySelectorAll(stableIdSelector(ref.value)) : [];
  return only === item?.node && !other ? item : undefined;
}

function isReadAround({ graph }: Page, item: Item): boolean {
  // A form's fields go with the action, and a cell's editor is looked for in its grid.
  const whole = (item.node as HTMLInputElement).form ?? closest(item.node, 'form, [role=grid]');
  return item.unread === 0 && (!whole || graph.itemOf(whole)?.unread === 0);
}

/** Reads all, or where that will do, only the target and whatever is not in the middle of a long list. */
export function readFor(page: Page, intent: Intent, needsAll: boolean, isOver = () => false): Promise<void> {
  const isById = /^(?:instance|stable)Id$/.test(intent.target?.ref?.by ?? '');
  if (needsAll || !isById || !LOCAL_ACTION.test(intent.actionId)) return page.graph.readUntil(isOver);
  return page.graph.readUntil(() => {
    const item = certainItem(page, intent);
    return isOver() || (item !== undefined && isReadAround(page, item));
  }, true);
}
