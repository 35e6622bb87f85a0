import { chordOf } from '../../protocol/keys';
import { comeToRest } from '../actionability/stability';
import { closest, contains, hasFocus } from '../dom/tree';
import { roleOf } from '../graph/aria';
import { ariaOf } from '../graph/internals';
import { expandedOf } from '../graph/state';
import { isRendered } from '../graph/visibility';
import { moveFocus } from '../input/focus';
import type { Hand } from '../input/hand';
import type { Page } from '../page';
import { pressing } from './activate';
import { adviceFor } from './misfit';
import { NOTHING_TO_DO, type PageAction, type Plan, verdict } from './plan';
import { successorOf } from './successor';
import { triggersOfPress } from './triggers';

const EXPANDABLE = '[aria-expanded], summary, button[popovertarget]';
const LOADING_MS = 3000;
const LARGEST_TWISTY_PX = 48;

/** A tree's row may leave it to the rows in it to show whether it is expanded. */
function branchesOf(row: Element): Element[] {
  if (roleOf(row) !== 'treeitem') return [];
  return [...row.querySelectorAll(':scope > *, :scope > * > *')].filter((each) => roleOf(each) === 'treeitem');
}

function expandableOf(target: Element): Element | undefined {
  if (target instanceof HTMLDetailsElement) return target.querySelector(':scope > summary') ?? undefined;
  if (ariaOf(target, 'aria-expanded') !== null || branchesOf(target).length > 0) return target;
  const inside = (target.shadowRoot ?? target).querySelectorAll(EXPANDABLE);
  if (target.matches(EXPANDABLE) || target.role === 'treeitem') return target.matches(EXPANDABLE) ? target : undefined;
  return inside.length === 1 ? inside[0] : closest(target, EXPANDABLE);
}

/** The arrow or plus sign before the words of a tree's row. */
function twistyOf(page: Page, row: Element): Element | undefined {
  for (const { node, look, words } of page.graph.itemOf(row)?.where(Boolean) ?? []) {
    if (/[\p{L}\p{N}]/u.test(words)) return undefined;
    const element = node as Element;
    if (!look || element === row || !isRendered(element)) continue;
    const isIcon =
      element.matches('svg, img, i, button, [role=button]') ||
      getComputedStyle(element, '::before').content !== 'none' ||
      (look.inner.pointer && !element.firstElementChild && element.textContent.trim().length === 1);
    const box = closest(element, '[role=checkbox], label');
    if (isIcon && !(box && contains(row, box)) && element.getBoundingClientRect().width <= LARGEST_TWISTY_PX)
      return element;
  }
  return undefined;
}

export function expanding(page: Page, target: Element, wanted: boolean): Plan {
  page.reach.checkVisible(target);
  const control = expandableOf(target);
  if (!control) throw page.reach.misfit(target, `does not say whether it is expanded. ${adviceFor(page, target)}`);
  const current = successorOf(page, control);
  const isThere = () => (expandedOf(current()) ?? branchesOf(current()).some(isRendered)) === wanted;
  if (isThere()) return NOTHING_TO_DO;

  const check = () => verdict(isThere(), `The control is still ${wanted ? 'collapsed' : 'expanded'}.`);
  const plan = pressing(page, control);
  if (!/^(?:treeitem|row)$/.test(page.resolver.identify(control).role)) return { ...plan, check };

  const twisty = twistyOf(page, control);
  async function byKey(hand: Hand): Promise<void> {
    if (current().matches('[tabindex]')) hand.stroke.aside(() => moveFocus(current()));
    await hand.stroke.breathe();
    const tree = closest(current(), '[role=tree], [role=treegrid]') ?? current();
    if (hasFocus(tree)) await hand.press(chordOf(wanted ? 'ArrowRight' : 'ArrowLeft'));
  }
  const byTwisty = async (hand: Hand) => twisty?.isConnected && hand.click(page.reach.aimAt(twisty));
  const byRow = (hand: Hand) => hand.click(page.reach.aimAt(current()));
  // A click on the row may also select or check it, so that comes late. Without the focus, keys need it first.
  const ways = control.matches('[tabindex]') ? [byKey, byTwisty, byRow] : [byTwisty, byRow, byKey];
  return {
    aim: plan.aim,
    triggers: [...(plan.triggers ?? []), ...(twisty ? triggersOfPress(page, twisty) : [])],
    async run(hand) {
      for (const way of ways) {
        await way(hand);
        // A branch may load its children first, and the next way would shut it again.
        await hand.stroke.settle(LOADING_MS, isThere);
        // Rows that are sliding in may be stand-ins for the real ones.
        if (isThere()) return comeToRest(hand.stroke);
      }
    },
    check,
  };
}

export const expand: PageAction<'ui.expand'> = (page, target) => expanding(page, target, true);
export const collapse: PageAction<'ui.collapse'> = (page, target) => expanding(page, target, false);
