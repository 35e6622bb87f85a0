// How much memory each part holds, in bytes, after a collection.
import type { CDPSession } from 'puppeteer-core';
import { inFirefox, workerOf } from '../support/background';
import type { Rig } from './rig/rig';

export type Heaps = Record<'relay' | 'background' | 'content script' | 'relay at its most resident', number>;

export const megabytes = (bytes: number) => Number((bytes / 1e6).toFixed(2));

async function heapOf(session: CDPSession): Promise<number> {
  // What a finalizer lets go of is collected only the second time.
  for (let pass = 0; pass < 2; pass++) await session.send('HeapProfiler.collectGarbage');
  const { usedSize } = await session.send('Runtime.getHeapUsage');
  await session.detach();
  return usedSize;
}

/** A content script shares its heap with the page. */
async function inChrome(rig: Rig, tabId: number) {
  return {
    background: await heapOf(await rig.attach((await workerOf(rig.browser))?.targetId ?? '')),
    'content script': await heapOf(await rig.attachToTab(tabId)),
  };
}

/** What about:memory shows after "Minimize memory usage". */
const FIREFOX_REPORTS = `(async () => {
  const manager = Cc['@mozilla.org/memory-reporter-manager;1'].getService(Ci.nsIMemoryReporterManager);
  const reports = [];
  const take = (process, path, kind, units, amount) => path.startsWith('explicit/') && reports.push({ process, path, amount });
  await new Promise((resolve) => manager.getReportsExtended(take, null, resolve, null, false, true, ''));
  return reports.filter(({ process }) => /^(web|ext)/i.test(process));
})()`;

/** Objects, strings and their shapes, without compiled code and the allocator's spare room. */
const FIREFOX_DATA = /\/(?:classes|strings|shapes|property-maps)\//;

async function inGecko({ browser, origin }: Rig) {
  type Report = { process: string; path: string; amount: number };
  const reports = await inFirefox<Report[]>(browser, FIREFOX_REPORTS);
  const { host } = new URL(origin);
  const sum = (isWanted: (report: Report) => boolean) => {
    const data = reports.filter((report) => FIREFOX_DATA.test(report.path) && isWanted(report));
    if (data.length === 0) throw new Error('Firefox reports no such heap');
    return data.reduce((bytes, { amount }) => bytes + amount, 0);
  };
  const scripts = reports.filter(({ path }) => path.includes('Content Script') && path.includes(host));
  const entered = new Set(scripts.map(({ process }) => process));
  return {
    background: sum(({ path }) => path.includes(`${host}\\_generated_background_page`)),
    // Its strings are in a zone that it shares with Firefox's own scripts.
    'content script': sum(
      ({ path, process }) =>
        entered.has(process) && path.includes('/js-non-window/') && !path.includes('realm([System Principal]'),
    ),
  };
}

export async function heapsOf(rig: Rig, tabId: number): Promise<Heaps> {
  const { heapUsed, peakRss } = await rig.relay.memory();
  const inBrowser = rig.name === 'chrome' ? await inChrome(rig, tabId) : await inGecko(rig);
  return { relay: heapUsed, ...inBrowser, 'relay at its most resident': peakRss };
}
