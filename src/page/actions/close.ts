import { chordOf } from '../../protocol/keys';
import { fold } from '../../protocol/text';
import { contains, hasFocus } from '../dom/tree';
import { FOCUSABLE } from '../graph/look';
import { expandedOf } from '../graph/state';
import { moveFocus } from '../input/focus';
import type { Page } from '../page';
import { pressing } from './activate';
import { expanding } from './expand';
import { openSurfaces } from './open';
import { type PageAction, verdict } from './plan';

const CLOSERS = [
  /^(?:close|dismiss|schließen|fermer|cerrar|[×✕✖x])(?: (?:dialog|modal|menu|window|this dialog))?$/,
  /^(?:cancel|abbrechen|annuler|cancelar)$/,
];

function closeButtonIn(page: Page, surface: Element): Element | undefined {
  const buttons = [
    ...(page.graph.itemOf(surface)?.where(({ entry }) => entry?.role === 'button' && entry.state?.enabled !== false) ??
      []),
  ];
  return CLOSERS.map((closer) => buttons.find(({ entry }) => closer.test(fold(entry?.name ?? '')))).find(Boolean)
    ?.node as Element | undefined;
}

export const close: PageAction<'ui.close'> = (page, target) => {
  if (expandedOf(target) !== undefined) return expanding(page, target, false);
  page.reach.checkVisible(target);
  const surface = openSurfaces(page).findLast((each) => contains(each, target)) ?? target;
  const isClosed = () =>
    !page.graph
      .itemOf(surface)
      ?.where(({ entry }) => entry)
      .next().value;
  const check = () => verdict(isClosed(), 'It is still open.');
  const button = closeButtonIn(page, surface);
  if (button) return { ...pressing(page, button), check };
  return {
    triggers: [{ control: surface, gesture: 'type' }],
    async run(hand) {
      if (!hasFocus(surface))
        hand.stroke.aside(() =>
          moveFocus(surface.matches(FOCUSABLE) ? surface : (surface.querySelector(FOCUSABLE) ?? undefined)),
        );
      await hand.press(chordOf('Escape'));
    },
    check,
  };
};
