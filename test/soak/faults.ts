// The faults of the soak, and how often each strikes one browser in a full run.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Lane } from './lane';
import type { Stage } from './plan';
import { MISHAPS } from './rig/proxy';
import type { Rig } from './rig/rig';
import { block, crash, discard, freeze, leaveAndReturn } from './rig/tab-faults';

export interface Scene {
  rig: Rig;
  home: string;
  /** The lane whose action the fault strikes. */
  lane: Lane;
  lanes: Lane[];
  /** A time for the fault to last, from 100 to 1,100. */
  ms: number;
}

export interface Fault {
  name: string;
  count: number;
  stages?: readonly Stage[];
  needsFrame?: boolean;
  endsSessions?: boolean;
  /** It strikes the next action that passes, so nothing must wait for it. */
  liesInWait?: boolean;
  /** The person leaves the browser alone, so that nothing of theirs wakes the background. */
  isUnattended?: boolean;
  /** For the action that it strikes. */
  timeoutMs?: number;
  /** Resolves when the fault is over and recovery can begin. It may give a truer name. */
  strike(scene: Scene): Promise<unknown>;
}

const DEADLINE_MS = 700;
/** Longer than a background may idle. */
const LONG_SLEEP_MS = 35_000;

async function restartRelay({ rig, ms }: Scene): Promise<void> {
  await rig.relay.kill();
  await sleep(ms);
  await rig.relay.start();
}

/** The shares are gone after it, so the person shares anew. */
function ending(name: string, count: number, end: (rig: Rig) => Promise<void>): Fault {
  async function strike({ rig, lanes }: Scene): Promise<void> {
    await end(rig);
    for (const lane of lanes) await lane.shareNewTab();
  }
  return { name, count, endsSessions: true, stages: ['effect', 'confirmation'], strike };
}

const ON_THE_WIRE = MISHAPS.flatMap((mishap): Fault[] => {
  const usual = { count: 3, stages: ['request'] as const, liesInWait: true };
  return [
    { ...usual, name: `agent: ${mishap}`, strike: ({ rig, ms }) => rig.agentProxy.cause(mishap, ms) },
    { ...usual, name: `link: ${mishap}`, strike: ({ rig, ms }) => rig.linkProxy.cause(mishap, ms) },
  ];
});

export const FAULTS: Fault[] = [
  { name: 'background killed', count: 20, strike: ({ rig }) => rig.killBackground() },
  {
    name: 'background killed, with nobody at the browser',
    count: 6,
    isUnattended: true,
    strike: ({ rig }) => rig.killBackground({ wake: false }),
  },
  { name: 'relay killed', count: 12, strike: restartRelay },
  {
    name: 'relay and background killed',
    count: 4,
    strike: (scene) => Promise.all([scene.rig.killBackground(), restartRelay(scene)]),
  },
  { name: 'sleep, up to 3 s', count: 4, strike: ({ rig, ms }) => rig.sleep(Math.min(3 * ms, 3000)) },
  { name: 'sleep, 35 s', count: 1, stages: ['effect'], strike: ({ rig }) => rig.sleep(LONG_SLEEP_MS) },
  ...ON_THE_WIRE,
  { name: 'tab reloaded', count: 4, strike: ({ rig, lane }) => rig.person.call('tabs.reload', lane.tabId) },
  {
    name: 'tab left and came back',
    count: 8,
    async strike({ rig, lane, home }) {
      // A link that the agent follows may get in the way.
      const isCached = await leaveAndReturn(rig, lane.tabId, `${home}/away`).catch(() => false);
      return isCached && 'tab came back from the back/forward cache';
    },
  },
  {
    name: 'tab frozen',
    count: 4,
    async strike({ rig, lane, ms }) {
      const thaw = await freeze(rig, lane.tabId);
      await sleep(ms);
      await thaw();
      await lane.place();
    },
  },
  {
    name: 'tab discarded',
    count: 4,
    async strike({ rig, lane, lanes }) {
      lane.tabId = await discard(rig, lane.tabId);
      for (const each of lanes) await each.place();
    },
  },
  {
    name: 'tab closed',
    count: 4,
    async strike({ rig, lane }) {
      await rig.person.call('tabs.remove', lane.tabId);
      await lane.shareNewTab();
    },
  },
  { name: 'tab crashed', count: 4, strike: ({ rig, lane }) => crash(rig, lane.tabId) },
  {
    name: 'frame removed',
    count: 4,
    needsFrame: true,
    stages: ['request', 'confirmation', 'effect'],
    strike: ({ rig, lane }) => rig.person.inPage(lane.tabId, `document.querySelector('iframe')?.remove(); show()`),
  },
  {
    name: 'page blocked past the deadline',
    count: 4,
    stages: ['request', 'confirmation'],
    timeoutMs: DEADLINE_MS,
    async strike({ rig, lane, ms }) {
      await block(rig, lane.tabId, DEADLINE_MS + ms);
      await sleep(DEADLINE_MS + ms);
    },
  },
  ending('browser restarted', 1, (rig) => rig.restartBrowser()),
  ending('browser killed', 1, (rig) => rig.restartBrowser({ kill: true })),
  ending('extension updated', 2, (rig) => rig.updateExtension()),
];
