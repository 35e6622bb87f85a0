import { fieldOf } from '../../input/editing';
import { hasSecretInText } from '../../secrets/guards';
import { isSecret } from '../../secrets/secrets';
import { adviceFor } from '../misfit';
import type { PageAction } from '../plan';
import { editCell, idleCellOf } from '../text/cell';
import { triggersOfPress } from '../triggers';
import { CustomList } from './custom';
import { chooseNatively } from './native';

const CHOOSERS = /^(?:combobox|listbox|radiogroup|group|menu|tree|button|generic|textbox|searchbox)$/;

export const choose: PageAction<'ui.choose'> = (page, target, { option }) => {
  const wanted = [option].flat();
  const cell = idleCellOf(page, target);
  if (cell) {
    const plan = editCell(page, cell, wanted.join(', '), (editor) => choose(page, editor, { option }));
    return {
      ...plan,
      triggers: [...(plan.triggers ?? []), { control: cell, gesture: 'change', option: wanted.join(', ') }],
    };
  }
  const field = target.role ? target : fieldOf(target);
  if (field instanceof HTMLSelectElement) return chooseNatively(page, field, wanted);
  const control = field?.role === 'combobox' ? field : target;
  page.reach.checkUsable(control);
  if (!CHOOSERS.test(page.resolver.identify(control).role) || isSecret(control))
    throw page.reach.misfit(control, `has no options. ${adviceFor(page, control)}`);
  if (hasSecretInText(control)) throw page.reach.misfit(control, 'holds a secret. Empty it with ui.clearText first');
  const aim = page.reach.aimAt(control);
  const list = new CustomList(page, control, Array.isArray(option));
  const opensMenu = /^(?:menu|true)$/.test(control.getAttribute('aria-haspopup') ?? '') && control.role !== 'combobox';
  return {
    aim,
    triggers: [...triggersOfPress(page, control), { control, gesture: 'change', option: wanted.join(', ') }],
    run: (hand) => list.choose(hand, wanted),
    check: () => list.check(),
    // A menu's item acts, and leaves no choice behind.
    get orEvidence() {
      return opensMenu || list.wasCommand;
    },
    returnValue: () => ({ value: list.chosen.join(', '), selected: list.chosen }),
  };
};
