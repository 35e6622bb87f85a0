import { defaultButtonOf, isSubmitter } from '../input/key-defaults';
import { pressing } from './activate';
import { formOf } from './context/fields';
import type { PageAction } from './plan';

export const submit: PageAction<'ui.submit'> = (page, target) => {
  const form = formOf(target);
  page.reach.checkVisible(target);
  if (!form) throw page.reach.misfit(target, 'is in no form. Use ui.activate on its button, or x.pressKey with Enter');
  const button = target.matches('button, input') && isSubmitter(target) ? target : defaultButtonOf(form);
  if (button && page.graph.itemOf(button)?.entry) return pressing(page, button);

  page.reach.checkFocusable(target);
  if (button) page.reach.checkEnabled(button);
  return {
    triggers: [{ control: button ?? form, gesture: 'press' }],
    // A field may be named `requestSubmit`, and then hides the method.
    run: async ({ stroke }) =>
      stroke.act(() => (button ? (button as HTMLElement).click() : HTMLFormElement.prototype.requestSubmit.call(form))),
  };
};
