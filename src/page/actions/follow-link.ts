import { closest } from '../dom/tree';
import { pressing } from './activate';
import { adviceFor } from './misfit';
import type { PageAction } from './plan';

/** `nav.navigate` with a link as its target. A click lets the app's own router take it. */
export const followLink: PageAction<'nav.navigate'> = (page, target = document.body) => {
  if (!closest(target, 'a[href], area[href], [role=link]'))
    throw page.reach.misfit(target, `is no link. ${adviceFor(page, target)}`);
  return pressing(page, target);
};
