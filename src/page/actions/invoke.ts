import type { AppActionDeclaration } from '../../messaging/app';
import { messageOf, Problem } from '../../protocol/problem';
import { shorten } from '../../protocol/text';
import { checkPatterns } from '../app/patterns';
import type { Page } from '../page';
import { mask, maskedJson } from '../secrets/mask';
import { activate } from './activate';
import { PASSED, type PageAction, type Plan } from './plan';

const LONGEST_RESULT = 1_000_000;

function masked(value: unknown): unknown {
  const json = maskedJson(value);
  return json.length > LONGEST_RESULT ? shorten(json, LONGEST_RESULT) : JSON.parse(json);
}

function invoking(page: Page, action: AppActionDeclaration, input: unknown): Plan {
  checkPatterns(action.input, input, 'input');
  let result: unknown;
  return {
    appAction: action,
    async run({ stroke }) {
      let ending: { value?: unknown; error?: string } | undefined;
      const call = stroke.act(() => page.app.invoke(action.id, input));
      const ended = call
        .then(
          (value) => ({ value }),
          (error) => ({ error: messageOf(error) }),
        )
        .then((each) => {
          ending = each;
        });
      await Promise.race([ended, stroke.until(() => ending, Number.POSITIVE_INFINITY)]);
      if (ending?.error !== undefined)
        throw new Problem(
          'verification_failed',
          `The app's handler failed: ${JSON.stringify(shorten(mask(ending.error), 500))}`,
        );
      result = masked(ending?.value);
      await stroke.breathe();
    },
    check: action.readOnly ? () => PASSED : undefined,
    returnValue: () => ({ result }),
  };
}

export const invoke: PageAction<'app.invoke'> = (page, _target, { action: id, input }) => {
  const action = page.app.find(id);
  if (!action) throw new Problem('stale_target', 'The app has withdrawn the action.');
  return invoking(page, action, input);
};

/** In `appAction` mode, a control's declared action stands in for the click, and is judged as that too. */
export const activateByApp: PageAction<'ui.activate'> = (page, target, args) => {
  const action = page.app.find(target.getAttribute('data-uiap-action'));
  const needsInput = Array.isArray(action?.input?.required) && action.input.required.length > 0;
  if (!action || needsInput || args.button || args.count || args.modifiers) {
    throw new Problem('execution_mode_unavailable', 'The target declares no app action that stands for this click.');
  }
  const { triggers, aim } = activate(page, target, args);
  return { ...invoking(page, action, {}), triggers, aim };
};
