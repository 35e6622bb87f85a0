import type { Chord } from '../../protocol/keys';
import { collapse } from '../../protocol/text';
import { focusedElement, hasFocus, referenced } from '../dom/tree';
import { isEditor, isTextField } from '../input/editing';
import { moveFocus } from '../input/focus';
import { optionBeside, radioBeside, setOffBy } from '../input/key-defaults';
import type { Page } from '../page';
import { keyRefusal } from '../secrets/guards';
import { mask } from '../secrets/mask';
import { isSecret } from '../secrets/secrets';
import { focusableOf } from './focus';
import type { PageAction, Trigger } from './plan';
import { triggersOfPress } from './triggers';

function triggersOfKey(page: Page, element: Element, chord: Chord): Trigger[] {
  const option = isSecret(element) ? undefined : optionBeside(element, chord);
  if (option)
    return [
      { control: element, gesture: 'change', option: mask(collapse(option.label)) },
      { control: option, gesture: 'type' },
    ];
  const takesText = isTextField(element) || isEditor(element);
  const control = setOffBy(element, chord) ?? radioBeside(element, chord);
  const [active] =
    chord.key === 'Enter' || (chord.key === ' ' && !takesText) ? referenced(element, 'aria-activedescendant') : [];
  const reached = [control, active].flatMap((each) => (each ? triggersOfPress(page, each) : []));
  if (reached.length > 0) return [...reached, { control: element, gesture: 'type' }];
  if (chord.key === 'Enter' && takesText)
    return [{ control: element, gesture: chord.modifiers.includes('Shift') ? 'type' : 'press', enter: true }];
  // Scripts give these keys the meaning of a click, or of deleting what is selected.
  if (!takesText && (chord.key === 'Enter' || chord.key === ' ') && element !== document.body)
    return triggersOfPress(page, element);
  if (!takesText && (chord.key === 'Delete' || chord.key === 'Backspace'))
    return [{ control: element, gesture: 'change', option: 'Delete' }];
  return [{ control: element, gesture: 'type' }];
}

export const pressKey: PageAction<'x.pressKey'> = (page, target, { key: chord }) => {
  if (target) page.reach.checkFocusable(target);
  const keepsFocus = !target || hasFocus(target);
  const element = (keepsFocus ? focusedElement() : focusableOf(target)) ?? document.body;
  if (target && !keepsFocus && element === document.body)
    throw page.reach.misfit(target, 'cannot take the focus. Leave out the target to press a key on the page');
  const refusal = keyRefusal(element, chord);
  if (refusal) throw page.reach.misfit(element, refusal);
  const triggers = triggersOfKey(page, element, chord);
  return {
    triggers,
    async run(hand) {
      if (!keepsFocus) {
        hand.stroke.aside(() => moveFocus(element, {}));
        await hand.stroke.breathe();
      }
      if ((focusedElement() ?? document.body) !== element)
        throw page.reach.refusal(element, 'unfocusable', 'did not keep the focus, so no key was pressed');
      const selection = () =>
        isTextField(element) && !isSecret(element)
          ? `${element.selectionStart} ${element.selectionEnd}`
          : `${getSelection()?.anchorOffset} ${getSelection()?.toString().length}`;
      const [selected, scrolled] = [selection(), scrollY];
      await hand.press(chord);
      if (selection() !== selected && focusedElement() === element && /^(?:Arrow|Home|End|a$)/.test(chord.key))
        hand.stroke.watch.noteEffect('selection changed');
      if (scrollY !== scrolled) hand.stroke.watch.noteEffect('scrolled');
    },
  };
};
