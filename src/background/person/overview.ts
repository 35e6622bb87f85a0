// Everything that the extension's pages show.
import browser from 'webextension-polyfill';
import type { BridgeState } from '../../messaging/popup';
import { briefly } from '../../runtime/actions/account';
import type { Bridge } from '../bridge';
import type { Controller } from '../controllers/controller';
import { activeTab, hasHostAccess, SHARE_COMMAND, shareability } from './sharing';

/** Agents often leave without a word, so one counts as there while it has been heard from. */
const PRESENT_MS = 600_000;
const MOST_RUNNING = 20;

function agentsOf({ runtime, config, state }: Controller): BridgeState['agents'] {
  return runtime.sessions
    .list()
    .filter(
      ({ usedAt, unfinished }) => unfinished.size > 0 || config.kind === 'remote' || Date.now() - usedAt < PRESENT_MS,
    )
    .flatMap(({ id, record }) =>
      state === 'connected' ? { sessionId: id, name: record.agent, controller: config.name } : [],
    );
}

function runningOf({ runtime }: Controller): BridgeState['running'] {
  return runtime.sessions.list().flatMap(({ record, unfinished }) =>
    [...unfinished.values()].slice(0, MOST_RUNNING).map(({ lifecycle: { handle, actionId, target, state }, tab }) => ({
      id: handle,
      agent: record.agent,
      tabId: tab.id,
      actionId,
      target: briefly(target),
      stage: state === 'received' ? 'queued' : (state as BridgeState['running'][number]['stage']),
    })),
  );
}

export async function overviewOf(bridge: Bridge): Promise<BridgeState> {
  const [active, isPermitted, commands] = await Promise.all([activeTab(), hasHostAccess(), browser.commands.getAll()]);
  // The rest is read after the wait, so that no older state is told after a newer.
  const { settings, sites, audit, prompts, tabs } = bridge;
  const controllers = bridge.controllers.list();
  return {
    controllers: controllers.map(({ config: { id, kind, name, baseUrl, approves }, state }) => ({
      id,
      kind,
      name,
      address: baseUrl,
      state,
      approves,
    })),
    agents: controllers.flatMap(agentsOf),
    activeTab: active && {
      tabId: active.id ?? -1,
      title: active.title ?? '',
      ...shareability(active.url, isPermitted, sites),
    },
    sharedTabs: tabs.list().map(({ id, top, place, hold }) => ({
      tabId: id,
      title: top?.header.route.title ?? '',
      origin: place.origin,
      isAllowed: place.access !== 'not_allowed',
      hold,
    })),
    running: controllers.flatMap(runningOf),
    recent: audit.recent,
    prompts: prompts.list(),
    browserName: settings.current.browserName,
    strictness: settings.current.strictness,
    sites: sites.list(),
    hasHostAccess: isPermitted,
    shortcut: commands.find(({ name }) => name === SHARE_COMMAND)?.shortcut || undefined,
    unreadable: [
      ...(settings.isUnreadable ? ['settings' as const] : []),
      ...(audit.hasUnreadable ? ['audit' as const] : []),
    ],
  };
}
