import { setTimeout as sleep } from 'node:timers/promises';
import { test } from 'vitest';
import { byRole } from '../../src/client';
import { testedBrowsers } from '../support/browsers';
import { startSite } from '../support/site';
import { options } from './options';
import { Rig } from './rig/rig';

const IDLE_MS = 600_000 * options.scale;
/** Far less than the alarm would take to wake a background that had died. */
const AT_ONCE_MS = 2000;

test.concurrent.for(testedBrowsers)(
  '%s: a shared tab that was left alone answers at once',
  async (name, { expect, onTestFinished }) => {
    const site = await startSite();
    onTestFinished(() => site.close());
    const rig = await Rig.start(name);
    onTestFinished(() => rig.close());
    site.serve({ '/': `<button onclick="done('Water')">Water</button>` });
    await rig.person.share(site.home, false);
    const water = { actionId: 'ui.activate', target: byRole('button', 'Water') };
    const earlier = await rig.connect();
    await earlier.act(water);
    // A client that stayed would ping.
    earlier.detach();
    let hasLinkBroken = false;
    void rig.linkProxy.streamsEnded().then(() => {
      hasLinkBroken = true;
    });

    await sleep(IDLE_MS);

    const began = performance.now();
    const { status } = await (await rig.connect()).act(water);
    const tookMs = Math.round(performance.now() - began);
    console.log(
      `${name}: after ${IDLE_MS / 1000} s alone, a new session and a click in the hidden tab took ${tookMs} ms`,
    );
    expect({ status, hasLinkBroken }).toEqual({ status: 'succeeded', hasLinkBroken: false });
    expect(tookMs).toBeLessThan(AT_ONCE_MS);
    await expect.poll(site.reports).toEqual(['Water', 'Water']);
  },
);
