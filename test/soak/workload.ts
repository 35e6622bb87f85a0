import type { TestContext } from 'vitest';
import type { BrowserName } from '../../src/cli/browsers';
import { startSite } from '../support/site';
import { jobPages } from './job-site';
import { Lane } from './lane';
import { Ledger } from './ledger';
import type { Block } from './plan';
import { Rig } from './rig/rig';
import { Striker } from './striker';

/** Agents at work in one browser, one to a tab. The first of several tabs is visible, and the others are hidden. */
export class Workload {
  readonly striker = new Striker();
  readonly lanes: Lane[] = [];
  readonly ledger: Ledger;

  private constructor(
    readonly rig: Rig,
    readonly home: string,
    blocks: Block[],
  ) {
    this.ledger = new Ledger(blocks.flatMap(({ jobs }) => jobs));
  }

  /** All of it is closed when the test is over. */
  static async start(
    name: BrowserName,
    blocks: Block[],
    laneCount: number,
    onTestFinished: TestContext['onTestFinished'],
  ): Promise<Workload> {
    const site = await startSite();
    onTestFinished(() => site.close());
    const rig = await Rig.start(name);
    onTestFinished(() => rig.close());
    const workload = new Workload(rig, site.home, blocks);
    site.serve(
      jobPages(blocks, (jobId, at) => {
        workload.ledger.of(jobId).effects.push(at);
        return workload.striker.reach(jobId, 'effect');
      }),
    );
    while (workload.lanes.length < laneCount) {
      const client = await rig.connect();
      const lane = new Lane(workload, client, workload.lanes.length === 0 && laneCount > 1);
      await lane.shareNewTab();
      await client.act({ actionId: 'x.tabs.select', args: { tabId: lane.tabId } });
      workload.lanes.push(lane);
    }
    return workload;
  }

  /** Each block has its lane, so that a seed's faults meet the same tabs every time. */
  async run(blocks: Block[]): Promise<void> {
    const { lanes } = this;
    await Promise.all(
      lanes.map(async (lane, at) => {
        for (const block of blocks) if (block.id % lanes.length === at) await lane.work(block);
      }),
    );
    await this.striker.recovered;
  }
}
