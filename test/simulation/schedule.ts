// One seeded schedule: a few actions, a few faults, and the checks.
import { hash } from 'node:crypto';
import FakeTimers from '@sinonjs/fake-timers';
import { Browser } from './browser';
import { omissions, secondResults, streamBreaks, untruths, type Wish } from './checks';
import { Fate } from './fate';
import { MISHAPS } from './network';
import { Page } from './page';
import { plainSide, relaySide, type Side } from './servers';

const START = Date.UTC(2030, 0);
/** By then every wait has run out, so an action without an end is lost. It is less than a key's hour. */
const LAST_MS = 50 * 60_000;
/** Longer than any delay on the way, so that whatever would land late has landed. */
const AFTERMATH_MS = 45_000;
const HOPS_PER_WISH = 22;

const nextTurn = () => new Promise(setImmediate);
const sleep = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

export interface Run {
  breaches: string[];
  faults: string[];
  actions: number;
  hops: number;
}

interface World {
  fate: Fate;
  side: Side;
  browser: Browser;
  page: Page;
  skip(ms: number): void;
}

function faultsIn({ fate, side, browser, page, skip }: World): Record<string, () => void> {
  const downMs = () => fate.pick([400, 400, 1500, 30_000]);
  const aWhile = (begin: () => void, end: () => void) => () => {
    begin();
    setTimeout(end, fate.pick([5, 300, 8000]));
  };
  const network = () => fate.pick([side.link, side.agents ?? side.link]);
  const fill = (isFull: boolean) => () => {
    for (const disk of isFull ? [fate.pick([browser.session, browser.local])] : [browser.session, browser.local])
      disk.isFull = isFull;
  };
  const release = () => browser.setHold(undefined);
  return {
    'background killed': () => browser.kill(downMs()),
    'browser restarted': () => browser.kill(downMs(), true),
    'controller killed': () => side.kill(downMs()),
    'stream dropped': () => network().breakStreams(false),
    'stream silent': () => network().breakStreams(true),
    ...Object.fromEntries(MISHAPS.map((mishap) => [mishap, () => network().mishaps.push(mishap)])),
    'computer slept': () => skip(600_000),
    'tab navigated': () => page.replace(),
    'tab crashed': () => page.replace(true),
    'page blocked': () => page.block(fate.pick([300, 7000, 20_000])),
    'storage full': aWhile(fill(true), fill(false)),
    paused: aWhile(() => browser.setHold('paused'), release),
    'taken over': aWhile(() => browser.setHold('taken_over'), release),
  };
}

/** Tries again as the manual allows: after `none`, or under the same idempotency key. */
async function pursue({ fate, side }: World, wish: Wish): Promise<void> {
  const steps = wish.buttons.map((value) => ({ actionId: 'ui.activate', target: { ref: { by: 'stableId', value } } }));
  const idempotencyKey = fate.oneIn(2) ? wish.buttons[0] : undefined;
  const timeoutMs = fate.oneIn(5) ? fate.pick([3, 100, 3000]) : undefined;
  const action = {
    ...(steps.length > 1 ? { actionId: 'x.batch', args: { steps } } : steps[0]),
    idempotencyKey,
    timeoutMs,
    quiet: side.agents && fate.oneIn(2),
  };
  while (wish.tries.length < 3) {
    const cancellation = new AbortController();
    if (fate.oneIn(10)) setTimeout(() => cancellation.abort(), fate.below(30));
    const learnt = await side.act(action, cancellation.signal);
    fate.trace(
      `AGENT learns of ${wish.buttons}: ${learnt.sideEffectState} ${learnt.lost ?? learnt.result?.error?.message ?? ''}`,
    );
    wish.tries.push(learnt);
    const isSettled = learnt.result?.status === 'succeeded' || learnt.result?.error?.code === 'confirmation_denied';
    if (isSettled || (learnt.sideEffectState !== 'none' && !idempotencyKey)) return;
    await sleep(fate.pick([0, 600]));
  }
}

function wishesOf(fate: Fate): Wish[] {
  const button = (number: string) =>
    `${number}:${fate.pick(['works', 'works', 'works', 'works', 'slow', 'silent', 'leaves'])}${fate.oneIn(3) ? '+risky' : ''}`;
  return Array.from({ length: 1 + fate.below(3) }, (_, at) => ({
    buttons: fate.oneIn(5) ? [button(`${at}a`), button(`${at}b`)] : [button(`${at}`)],
    tries: [],
  }));
}

async function play(world: World, wishes: Wish[], faults: string[]): Promise<void> {
  const { fate, side, browser } = world;
  await browser.start();
  await side.ready();
  const all = faultsIn(world);
  for (let count = 1 + fate.below(4); count > 0; count--) {
    const name = fate.oneIn(4) ? 'background killed' : fate.pick(Object.keys(all));
    fate.strikeAt(fate.hops + 1 + fate.below(HOPS_PER_WISH * wishes.length), () => {
      fate.trace(`FAULT ${name}`);
      faults.push(name);
      all[name]?.();
    });
  }
  if (fate.oneIn(2)) await Promise.all(wishes.map((wish) => pursue(world, wish)));
  else for (const wish of wishes) await pursue(world, wish);
  fate.calm();
  await sleep(AFTERMATH_MS);
}

/** The same seed gives the same run. `trace` gets every hop. */
export async function runSchedule(seed: number, trace?: (line: string) => void): Promise<Run> {
  const toFake = ['Date', 'setTimeout', 'clearTimeout', 'setInterval', 'clearInterval'] as const;
  const clock = FakeTimers.install({ now: START, toFake: [...toFake] });
  const fate = new Fate(seed, trace ? (line) => trace(`${clock.now - START} ${line}`) : () => {});
  // The real ones would draw on chance, and on another thread.
  Object.assign(crypto, { randomUUID: () => fate.uuid() });
  Object.assign(crypto.subtle, { digest: async (_: string, bytes: Uint8Array) => hash('sha256', bytes, 'buffer') });
  try {
    return await judge(fate, clock);
  } finally {
    clock.uninstall();
    Reflect.deleteProperty(crypto, 'randomUUID');
    Reflect.deleteProperty(crypto.subtle, 'digest');
  }
}

async function judge(fate: Fate, clock: ReturnType<typeof FakeTimers.install>): Promise<Run> {
  const [breaches, faults]: [string[], string[]] = [[], []];
  const side = fate.oneIn(5) ? plainSide(fate) : relaySide(fate);
  const page = new Page(fate, (name) => {
    fate.trace(`PRESS ${name}`);
    // A grant is for one try.
    if (name.includes('risky') && !browser.approved.delete(name)) breaches.push(`${name} ran unapproved`);
  });
  const browser: Browser = new Browser(fate, side.link, page, side.agents ? 'launch' : 'remote');
  const wishes = wishesOf(fate);
  let sleptMs = 0;
  const skip = (ms: number) => {
    sleptMs += ms;
    clock.setSystemTime(clock.now + ms);
  };
  let isOver = false;
  play({ fate, side, browser, page, skip }, wishes, faults)
    .catch((error) => breaches.push(`the agent got an unexpected error: ${error}`))
    .finally(() => {
      isOver = true;
    });
  for (await nextTurn(); !isOver && clock.now < START + sleptMs + LAST_MS; await nextTurn()) clock.next();

  // Storage that is full cannot keep an acceptance through a restart.
  const mayForget = faults.includes('storage full') && faults.includes('background killed');
  const isForgotten = wishes.some(({ tries }) => tries.some(({ lost }) => lost?.includes('no longer knows')));
  if ((!isOver || isForgotten) && !mayForget) breaches.push('an accepted action never ended');
  breaches.push(
    ...wishes.flatMap((wish) => (isOver ? untruths(wish, page.presses) : [])),
    ...secondResults(browser.emitted),
    ...streamBreaks(side.heard),
    // A controller that is killed loses its events, and says so with a 410.
    ...(faults.includes('controller killed') ? [] : omissions(browser.emitted, side.heard)),
  );
  return { breaches, faults, actions: wishes.reduce((sum, { tries }) => sum + tries.length, 0), hops: fate.hops };
}
