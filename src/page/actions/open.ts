import { SURFACES } from '../../protocol/roles';
import { panelsInTransit } from '../actionability/stability';
import { contains } from '../dom/tree';
import { expandedOf } from '../graph/state';
import type { Page } from '../page';
import { pressing } from './activate';
import { NOTHING_TO_DO, type PageAction, verdict } from './plan';

/** The dialogs, menus, lists and popovers that show now. */
export function openSurfaces(page: Page): Element[] {
  const byRole = page.graph.catalog.byRole.withAny(SURFACES).map(({ node }) => node as Element);
  return [...byRole, ...document.querySelectorAll(':popover-open:not([popover=manual])')];
}

export const open: PageAction<'ui.open'> = (page, target) => {
  page.reach.checkVisible(target);
  if (expandedOf(target)) return NOTHING_TO_DO;
  // A menu that is fading out is closed, and may come back.
  const isLeaving = (surface: Element) =>
    getComputedStyle(surface).pointerEvents === 'none' || panelsInTransit().some((part) => contains(part, surface));
  const stale = new Set(openSurfaces(page));
  const before = [...stale].filter((surface) => !isLeaving(surface));
  const hasOpened = () =>
    expandedOf(target) === true ||
    openSurfaces(page).some((surface) => !before.includes(surface) && !(stale.has(surface) && isLeaving(surface)));
  return { ...pressing(page, target), check: () => verdict(hasOpened(), 'No dialog, menu or list opened.') };
};
