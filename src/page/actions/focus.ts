import { hasFocus } from '../dom/tree';
import { FOCUSABLE } from '../graph/look';
import { fieldOf } from '../input/editing';
import { focusableAround, moveFocus } from '../input/focus';
import type { Page } from '../page';
import { NOTHING_TO_DO, type PageAction, verdict } from './plan';

export function focusableOf(target: Element): Element | undefined {
  return target.matches(`${FOCUSABLE}, summary, iframe, dialog`)
    ? target
    : (fieldOf(target) ?? focusableAround(target));
}

function focusing(page: Page, target: Element): Element {
  page.reach.checkFocusable(target);
  const focusable = focusableOf(target);
  if (!focusable) throw page.reach.misfit(target, 'cannot take the focus. Use ui.scrollIntoView to show it');
  return focusable;
}

export const focus: PageAction<'ui.focus'> = (page, target) => {
  const element = focusing(page, target);
  if (hasFocus(element)) return NOTHING_TO_DO;
  return {
    run: async ({ stroke }) => stroke.act(() => moveFocus(element, {})),
    check: () => verdict(hasFocus(element), 'The focus is elsewhere.'),
  };
};
