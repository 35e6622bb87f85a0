import { DIALOGS } from '../../protocol/roles';
import { contains, elementAt, focusedElement } from '../dom/tree';
import { inReadingOrder } from '../graph/item';
import type { LiveGraph } from '../graph/live-graph';

/** The modal dialog that is on top, if one is open. */
export function topModal(graph: LiveGraph): Element | undefined {
  const dialogs = inReadingOrder(graph.catalog.byRole.withAny(DIALOGS));
  const modals = dialogs
    .map(({ node }) => node as Element)
    .filter((dialog) => dialog.matches(':modal, [aria-modal=true]'));
  if (modals.length < 2) return modals[0];
  const front = focusedElement() ?? elementAt(innerWidth / 2, innerHeight / 2);
  return modals.findLast((modal) => front && contains(modal, front)) ?? modals.at(-1);
}
