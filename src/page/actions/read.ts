import { shorten } from '../../protocol/text';
import { publicValueOf, stateOf } from '../graph/state';
import { textOf } from '../graph/text';
import { mask } from '../secrets/mask';
import { isSecret } from '../secrets/secrets';
import { NOTHING_TO_DO, type PageAction } from './plan';

export const read: PageAction<'ui.read'> = (page, target, { offset, maxLength }) => {
  if (target) page.reach.checkVisible(target);
  return {
    ...NOTHING_TO_DO,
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
        value: publicValueOf(target, role),
        state: { ...stateOf(target, role), ...(isHidden && { redacted: true }) },
        options,
        href,
      };
    },
  };
};
