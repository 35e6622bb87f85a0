import { fieldOf } from '../../input/editing';
import { isSecret } from '../../secrets/secrets';
import { adviceFor } from '../misfit';
import { type PageAction, verdict } from '../plan';
import { triggersOfPress } from '../triggers';
import { CustomList } from './custom';
import { chooseNatively } from './native';

const CHOOSERS = /^(?:combobox|listbox|radiogroup|group|menu|tree|button|generic|textbox|searchbox)$/;

export const choose: PageAction<'ui.choose'> = (page, target, { option }) => {
  const wanted = [option].flat();
  const field = target.role ? target : fieldOf(target);
  if (field instanceof HTMLSelectElement) return chooseNatively(page, field, wanted);
  const control = field?.role === 'combobox' ? field : target;
  page.reach.checkUsable(control);
  if (!CHOOSERS.test(page.resolver.identify(control).role) || isSecret(control))
    throw page.reach.misfit(control, `has no options. ${adviceFor(page, control)}`);
  const aim = page.reach.aimAt(control);
  const list = new CustomList(page, control);
  return {
    aim,
    triggers: [...triggersOfPress(page, control), { control, gesture: 'change', option: wanted.join(', ') }],
    run: (hand) => list.choose(hand, wanted, Array.isArray(option)),
    check() {
      const missing = list.chosen.filter((label) => !list.shows(label));
      return verdict(
        missing.length === 0,
        `The option was clicked, but the control does not show ${missing.map((label) => JSON.stringify(label)).join(', ')} as chosen.`,
      );
    },
    // A menu's item acts, and leaves no choice behind.
    orEvidence: /^(?:menu|true)$/.test(control.getAttribute('aria-haspopup') ?? '') && control.role !== 'combobox',
    returnValue: () => ({ value: list.chosen.join(', '), selected: list.chosen }),
  };
};
