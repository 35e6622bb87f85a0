import type { Aim } from '../actionability/reach';
import { hasFocus } from '../dom/tree';
import { checkedOf } from '../graph/state';
import { isEditor, isTextField } from '../input/editing';
import type { ClickOptions } from '../input/hand';
import type { Page } from '../page';
import { adviceFor } from './misfit';
import { type PageAction, type Plan, verdict } from './plan';
import { triggersOfPress } from './triggers';

/** The plan of one click, on which the other pointer actions build. */
export function pressing(page: Page, target: Element, options?: ClickOptions): Plan & { aim: Aim } {
  const aim = page.reach.aimToPress(target);
  const triggers = [target, aim.element].flatMap((each) => triggersOfPress(page, each));
  for (const { control } of triggers) page.reach.checkEnabled(control);
  return {
    aim,
    triggers: triggers.filter(({ control }, at) => triggers.findIndex((other) => other.control === control) === at),
    run: (hand) => hand.click(aim, options),
  };
}

export const activate: PageAction<'ui.activate'> = (page, target, args) => {
  if (target.matches('option, input[type=file]')) {
    throw page.reach.misfit(
      target,
      `opens or lies in a picker of the browser's own. ${adviceFor(page, target.closest('select') ?? target)}`,
    );
  }
  const plan = pressing(page, target, args);
  // The focus is what a click on a field is for.
  if ((isTextField(target) || isEditor(target)) && !args.button && !args.count) {
    return {
      ...plan,
      countsIncidentals: true,
      check: () => verdict(hasFocus(target) || !target.isConnected, 'The field did not take the focus.'),
    };
  }
  if (target instanceof HTMLInputElement && target.type === 'radio') {
    return { ...plan, check: () => verdict(checkedOf(target, 'radio') === true, 'The radio button is not checked.') };
  }
  return plan;
};
