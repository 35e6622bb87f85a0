import { collapse } from '../../../protocol/text';
import type { Watch } from '../../evidence/watch';
import { commit } from '../../input/editing';
import { moveFocus } from '../../input/focus';
import type { Page } from '../../page';
import { mask } from '../../secrets/mask';
import { isSecret } from '../../secrets/secrets';
import { MARKED_SENSITIVE } from '../misfit';
import { NOTHING_TO_DO, type Plan, verdict } from '../plan';
import { noSuchOption, pick } from './matching';

const MAY_RESET = 'A list that acts on a choice may reset itself, so see what else has changed.';

export function chooseNatively(page: Page, select: HTMLSelectElement, wanted: string[]): Plan {
  page.reach.checkFocusable(select);
  if (isSecret(select)) throw page.reach.misfit(select, MARKED_SENSITIVE);
  if (wanted.length !== 1 && !select.multiple) throw page.reach.misfit(select, 'takes one option');
  const options = [...select.options]
    .filter(({ hidden }) => !hidden)
    .map((element) => ({ element, label: mask(collapse(element.label)), value: mask(element.value) }));
  const chosen = wanted.map((each) => {
    const option = pick(options, each, true);
    if (!option)
      throw noSuchOption(
        each,
        options.map(({ label }) => label),
      );
    if (option.element.matches(':disabled'))
      throw page.reach.refusal(select, 'disabled', `has the option ${JSON.stringify(option.label)} disabled`);
    return option;
  });
  const isWanted = (option: Element) => chosen.some(({ element }) => element === option);
  const selected = () => [...select.selectedOptions].map(({ label }) => mask(collapse(label)));
  const isSo = () =>
    selected().sort().join('\n') ===
    [...new Set(chosen)]
      .map(({ label }) => label)
      .sort()
      .join('\n');
  const returnValue = (labels = selected()) => ({ value: labels.join(', '), selected: labels });
  if ([...select.options].every((option) => option.selected === isWanted(option)))
    return { ...NOTHING_TO_DO, returnValue };
  const wasBlank = !select.value;
  let watch: Watch | undefined;
  // A list for adding things goes back to its prompt, and shows the choice elsewhere.
  const wasTaken = () => wasBlank && !select.value && chosen.every(({ label }) => watch?.hasBrought(label));
  return {
    triggers: [
      { control: select, gesture: 'change', option: chosen.map(({ label }) => label).join(', ') },
      ...chosen.map(({ element }) => ({ control: element, gesture: 'type' as const })),
    ],
    async run({ stroke }) {
      watch = stroke.watch;
      stroke.aside(() => moveFocus(select, {}));
      stroke.act(() => {
        for (const option of select.options)
          if (select.multiple || isWanted(option)) option.selected = isWanted(option);
        commit(select, true);
      });
    },
    check() {
      const why = `The page did not keep the choice: it shows ${JSON.stringify(selected().join(', '))}.`;
      return verdict(isSo() || wasTaken(), select.value ? why : `${why} ${MAY_RESET}`, { detail: returnValue() });
    },
    returnValue: () => returnValue(wasTaken() ? chosen.map(({ label }) => label) : undefined),
  };
}
