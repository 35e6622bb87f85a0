// What each command of the extension's pages does.
import browser from 'webextension-polyfill';
import type { CommandName, CommandParams, Commands } from '../../messaging/popup';
import { browserName } from '../../protocol/pairing';
import { typedSite } from '../../protocol/url';
import type { Bridge } from '../bridge';
import { Refused } from './refused';
import { share } from './sharing';

type Handlers = {
  [Name in CommandName]: (
    params: CommandParams<Name>,
  ) => ReturnType<Commands[Name]> | Promise<ReturnType<Commands[Name]>>;
};

const LONGEST_REASON = 1000;

export function commandsOf(bridge: Bridge): Handlers {
  const { tabs, prompts, controllers, settings, sites, audit } = bridge;
  return {
    share: ({ tabId, rule }) => share(bridge, tabId, rule),
    hold: ({ tabId, hold }) => tabs.hold(tabId, hold),
    stop: ({ tabId }) => tabs.stop(tabId),
    async show({ tabId, promptId }) {
      const { windowId = -1 } = await browser.tabs.update(tabId, { active: true });
      if (promptId) prompts.point(promptId);
      await browser.windows.update(windowId, { focused: true });
    },
    answer({ id, agreed, reason, always }) {
      prompts.answer(id, { agreed, reason: reason?.trim().slice(0, LONGEST_REASON).toWellFormed(), always });
    },
    pair: ({ code, address }) => controllers.pair(code, address),
    addRemote: (form) => controllers.addRemote(form),
    revoke: ({ controllerId }) => controllers.revoke(controllerId),
    setApproves: ({ controllerId, approves }) => controllers.setApproves(controllerId, approves),
    setStrictness: ({ strictness }) => settings.change(() => ({ strictness })),
    setBrowserName({ name }) {
      const { data } = browserName.safeParse(name.replace(/[\s\p{C}]+/gu, ' '));
      if (!data) throw new Refused('bad_name');
      return settings.change(() => ({ browserName: data }));
    },
    setSite({ site: typed, rule }) {
      const site = sites.list().find((each) => each.site === typed)?.site ?? typedSite(typed);
      if (!site) throw new Refused('bad_site');
      return sites.set(site, rule);
    },
    resetSettings: () => settings.reset(),
    readAudit: () => audit.read(),
    clearAudit: () => audit.clear(),
  };
}
