import type { ActionId } from '../../protocol/catalogue';
import { inPage, read } from './in-page';
import { navigate } from './navigate';
import type { Attempt, Operation, Preparer } from './operation';

/** The actions that take more than one content script's work. */
const preparers: { [Id in ActionId]?: Preparer<Id> } = {
  'ui.read': read,
  'nav.navigate': navigate,
  'x.wait': async (attempt) => (attempt.target ? inPage(attempt) : watching()),
  'x.handoff': async ({ args }) => ({ ...watching(), handoff: args.note }),
};

function watching(): Operation {
  return {
    effects: [],
    inert: true,
    expects: 'nothing',
    dispatch: (verification) => verification.cause(async () => {}),
  };
}

export function prepare(attempt: Attempt): Promise<Operation> {
  return ((preparers[attempt.actionId] as Preparer<ActionId> | undefined) ?? inPage)(attempt);
}
