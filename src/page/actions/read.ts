import { shorten } from '../../protocol/text';
import { focusedElement } from '../dom/tree';
import { isDrawnInPart } from '../graph/drawn-editor';
import { publicValueOf, stateOf } from '../graph/state';
import { textOf } from '../graph/text';
import { moveFocus } from '../input/focus';
import { mask } from '../secrets/mask';
import { isSecret } from '../secrets/secrets';
import { NOTHING_TO_DO, type PageAction } from './plan';
import { copyAll } from './text/editor';
import { focusField } from './text/typing';

export const read: PageAction<'ui.read'> = (page, target, { offset, maxLength }) => {
  if (target) page.reach.checkVisible(target);
  let wholeValue: string | undefined;
  return {
    ...NOTHING_TO_DO,
    ...(target &&
      isDrawnInPart(target) && {
        async run(hand) {
          const focused = focusedElement();
          await focusField(hand, target);
          wholeValue = await copyAll(hand, target);
          hand.stroke.aside(() => moveFocus(focused));
        },
      }),
    returnValue() {
      const item = page.graph.itemOf(target ?? document.documentElement);
      const whole = (item && textOf(item)) || (item?.look?.leaf && item.entry?.name) || '';
      const text = shorten(whole.slice(offset), maxLength).toWellFormed();
      const part =
        offset + text.length < whole.length
          ? { text: text.slice(0, -1), nextOffset: offset + text.length - 1 }
          : { text };
      if (!target) return { ...part, state: {} };

      const { role } = page.resolver.identify(target);
      const isHidden = isSecret(target);
      const options =
        target instanceof HTMLSelectElement && !isHidden
          ? [...target.options].map(({ label }) => mask(label))
          : undefined;
      const href = target instanceof HTMLAnchorElement && !isHidden ? page.graph.maskUrl(target.href) : undefined;
      return {
        ...part,
        value: wholeValue === undefined ? publicValueOf(target, role) : mask(wholeValue),
        state: { ...stateOf(target, role), ...(isHidden && { redacted: true }) },
        options,
        href,
      };
    },
  };
};
