import { limits } from '../../protocol/limits';
import { Problem } from '../../protocol/problem';
import { WHY } from '../actions/holding';
import { unlessGone } from '../tab/frame';
import type { Tab } from '../tab/tab';
import { screenshot } from '../tab/vision';
import { before } from '../time';
import { ASKING_MS, addressIn, guardsUnsavedWork } from './navigate';
import { answering, type Preparer } from './operation';

function tabWith(tabs: Tab[], tabId: number): Tab {
  const tab = tabs.find(({ id }) => id === tabId);
  if (tab) return tab;
  throw new Problem('target_not_found', `No shared tab has the id ${tabId}. x.tabs.list gives those there are.`, {
    reason: 'malformed',
  });
}

function describeTab(tab: Tab) {
  return { tabId: tab.id, ...tab.route, openerTabId: tab.opener?.id };
}

export const listTabs: Preparer<'x.tabs.list'> = async ({ tab, workplace }) =>
  answering(async () => ({ tabs: workplace.tabs().map((each) => ({ ...describeTab(each), selected: each === tab })) }));

export const selectTab: Preparer<'x.tabs.select'> = async ({ workplace, args }) => {
  const tab = tabWith(workplace.tabs(), args.tabId);
  return answering(async () => {
    workplace.select(tab);
    return describeTab(tab);
  });
};

export const openTab: Preparer<'x.tabs.open'> = async ({ tab, workplace, args }) => {
  const url = addressIn(tab, args.url);
  if (workplace.tabs().length >= limits.sharedTabs) {
    const message = `At most ${limits.sharedTabs} tabs can be shared. Close one with x.tabs.close.`;
    throw new Problem('action_unsupported', message, { reason: 'limit' });
  }
  return {
    effects: [],
    url,
    expects: 'tab',
    dispatch: (verification, notAfter) => verification.cause(notAfter, () => tab.controls.open(url.href)),
    amend: async (_, { tabs = [] }) => ({ ...tabs[0] }),
  };
};

export const closeTab: Preparer<'x.tabs.close'> = async ({ workplace, args }) => {
  const tab = tabWith(workplace.tabs(), args.tabId);
  const needFree = () => {
    const reason = tab.loss ?? tab.hold;
    if (reason) throw new Problem('cancelled', WHY[reason], { reason });
  };
  needFree();
  const losesWork = await guardsUnsavedWork(tab);
  return {
    effects: [],
    // A tab that the person shared is theirs, and may hold more than the page lets on.
    losesWork: losesWork || !tab.opener,
    expects: 'nothing',
    async dispatch(verification, notAfter) {
      const leave = { id: 'closing', signals: [], routeOnly: true, mayLeave: true };
      if (losesWork && tab.top) await before(Date.now() + ASKING_MS, tab.top.call('watch', leave).catch(unlessGone));
      await verification.cause(notAfter, async () => {
        needFree();
        await tab.controls.close();
      });
    },
    closes: tab,
  };
};

export const takeScreenshot: Preparer<'x.screenshot'> = async ({ tab, until, signal }) => {
  const taken = await screenshot(tab, await tab.entered(until, signal));
  return answering(async () => taken);
};
