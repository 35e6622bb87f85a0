import type { ActionId } from '../../protocol/catalogue';
import { invoke } from './app';
import { inPage, read } from './in-page';
import { navigate } from './navigate';
import { type Attempt, answering, type Operation, type Preparer } from './operation';
import { closeTab, listTabs, openTab, selectTab, takeScreenshot } from './tabs';

/** The actions that take more than one content script's work. */
const preparers: { [Id in ActionId]?: Preparer<Id> } = {
  'ui.read': read,
  'nav.navigate': navigate,
  'app.invoke': invoke,
  'x.screenshot': takeScreenshot,
  'x.tabs.list': listTabs,
  'x.tabs.open': openTab,
  'x.tabs.select': selectTab,
  'x.tabs.close': closeTab,
  'x.wait': async (attempt) => (attempt.target ? inPage(attempt) : answering()),
  'x.handoff': async ({ args }) => ({ ...answering(), handoff: args.note }),
};

export function prepare(attempt: Attempt): Promise<Operation> {
  return ((preparers[attempt.actionId] as Preparer<ActionId> | undefined) ?? inPage)(attempt);
}
