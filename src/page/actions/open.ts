import { SURFACES } from '../../protocol/roles';
import { expandedOf } from '../graph/state';
import type { Page } from '../page';
import { pressing } from './activate';
import { NOTHING_TO_DO, type PageAction, verdict } from './plan';

/** The dialogs, menus, lists and popovers that show now. */
export function openSurfaces(page: Page): Element[] {
  const byRole = [...SURFACES]
    .flatMap((role) => [...page.graph.catalog.byRole.get(role)])
    .map(({ node }) => node as Element);
  return [...byRole, ...document.querySelectorAll(':popover-open:not([popover=manual])')];
}

export const open: PageAction<'ui.open'> = (page, target) => {
  page.reach.checkVisible(target);
  if (expandedOf(target)) return NOTHING_TO_DO;
  const before = openSurfaces(page);
  const hasOpened = () =>
    expandedOf(target) === true || openSurfaces(page).some((surface) => !before.includes(surface));
  return { ...pressing(page, target), check: () => verdict(hasOpened(), 'No dialog, menu or list opened.') };
};
