import { closest } from '../dom/tree';
import { roleOf } from '../graph/aria';
import { ariaOf } from '../graph/internals';
import { checkedOf } from '../graph/state';
import type { Page } from '../page';
import { pressing } from './activate';
import { adviceFor } from './misfit';
import { NOTHING_TO_DO, type PageAction, verdict } from './plan';
import { successorOf } from './successor';

const TOGGLES =
  'input:is([type=checkbox], [type=radio]), [role=checkbox], [role=switch], [role=radio], [aria-checked], [aria-pressed]';
const LEAVING_MIXED_MS = 1000;

/** A click on a tree's row selects it. Its own checkbox is what checks it. */
function boxOfRow(row: Element): Element | undefined {
  return [...row.querySelectorAll(TOGGLES)].find(
    (box) => box.parentElement?.closest('[role=treeitem]') === row && box.role !== 'treeitem',
  );
}

function toggleOf(target: Element): Element | undefined {
  const box = target.role === 'treeitem' && boxOfRow(target);
  if (box) return box;
  if (ariaOf(target, 'aria-checked') !== null || /^(?:checkbox|radio|switch)$/.test(roleOf(target))) return target;
  const label = closest(target, 'label');
  const own = closest(target, TOGGLES) ?? (label instanceof HTMLLabelElement ? label.control : undefined);
  const inside = (target.shadowRoot ?? target).querySelectorAll(TOGGLES);
  return own?.matches(TOGGLES) ? own : inside.length === 1 ? inside[0] : undefined;
}

function stateOf(page: Page, toggle: Element): boolean | 'mixed' {
  const pressed = ariaOf(toggle, 'aria-pressed');
  return checkedOf(toggle, page.resolver.identify(toggle).role) ?? (pressed === 'mixed' ? pressed : pressed === 'true');
}

export const toggle: PageAction<'ui.toggle'> = (page, target, { checked }) => {
  const control = toggleOf(target);
  if (!control) {
    page.reach.checkVisible(target);
    throw page.reach.misfit(target, `has no checked or pressed state. ${adviceFor(page, target)}`);
  }
  const current = successorOf(page, control);
  const state = () => stateOf(page, current());
  const before = state();
  const wanted = checked ?? before !== true;
  const returnValue = () => ({ checked: state() });
  if (before === wanted) {
    page.reach.checkVisible(target);
    return { ...NOTHING_TO_DO, returnValue };
  }
  if (!wanted && page.resolver.identify(control).role === 'radio')
    throw page.reach.misfit(control, 'is unchecked only by checking another of its group');

  const plan = pressing(page, page.graph.itemOf(control)?.entry || target.role === 'treeitem' ? control : target);
  return {
    ...plan,
    async run(hand) {
      await hand.click(plan.aim);
      // From "mixed" a click leads to either end, and then one more to the other.
      if (
        before === 'mixed' &&
        (await hand.stroke.until(() => state() !== 'mixed', LEAVING_MIXED_MS)) &&
        state() !== wanted
      )
        await hand.click(page.reach.aimToPress(current()));
    },
    check: () =>
      verdict(state() === wanted, `The control is ${wanted ? 'not checked' : 'still checked'}.`, {
        detail: returnValue(),
      }),
    returnValue,
  };
};
