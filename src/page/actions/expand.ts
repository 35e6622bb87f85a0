import { chordOf } from '../../protocol/keys';
import { closest } from '../dom/tree';
import { expandedOf } from '../graph/state';
import type { Page } from '../page';
import { pressing } from './activate';
import { focusField } from './enter-text';
import { adviceFor } from './misfit';
import { NOTHING_TO_DO, type PageAction, type Plan, verdict } from './plan';
import { successorOf } from './successor';

const EXPANDABLE = '[aria-expanded], summary, button[popovertarget]';
const REACTION_MS = 500;

function expandableOf(target: Element): Element | undefined {
  if (target instanceof HTMLDetailsElement) return target.querySelector(':scope > summary') ?? undefined;
  const inside = (target.shadowRoot ?? target).querySelectorAll(EXPANDABLE);
  if (target.matches(EXPANDABLE) || target.role === 'treeitem') return target.matches(EXPANDABLE) ? target : undefined;
  return inside.length === 1 ? inside[0] : closest(target, EXPANDABLE);
}

export function expanding(page: Page, target: Element, wanted: boolean): Plan {
  page.reach.checkVisible(target);
  const control = expandableOf(target);
  if (!control) throw page.reach.misfit(target, `does not say whether it is expanded. ${adviceFor(page, target)}`);
  const current = successorOf(page, control);
  const isThere = () => expandedOf(current()) === wanted;
  if (isThere()) return NOTHING_TO_DO;

  const plan = pressing(page, control);
  const isTreeRow = control.role === 'treeitem' || control.role === 'row';
  return {
    ...plan,
    async run(hand) {
      await hand.click(plan.aim);
      if (!isTreeRow) return;
      // In many trees a click only selects. The arrow keys say which way, so they cannot undo a late reaction.
      await hand.stroke.settle(REACTION_MS);
      if (isThere()) return;
      if (current().matches('[tabindex]')) await focusField(hand, current());
      await hand.press(chordOf(wanted ? 'ArrowRight' : 'ArrowLeft'));
    },
    check: () => verdict(isThere(), `The control is still ${wanted ? 'collapsed' : 'expanded'}.`),
  };
}

export const expand: PageAction<'ui.expand'> = (page, target) => expanding(page, target, true);
export const collapse: PageAction<'ui.collapse'> = (page, target) => expanding(page, target, false);
