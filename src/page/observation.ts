import { fromApp } from '../messaging/app';
import type { Notice } from '../messaging/frame';
import { shorten } from '../protocol/text';
import { afterTask } from './dom/tasks';
import { listedUpTo, opsFor, opsForAll } from './graph/deltas';
import { signalsIn } from './graph/happenings';
import type { Page } from './page';
import { mask } from './secrets/mask';

/** After a costly update, the page gets this many times as long to itself. */
const REST_FACTOR = 24;
const CHEAP_MS = 2;

/** Sends deltas and signals while an agent observes, until `signal` ends. */
export function observe(page: Page, replay: boolean, tell: (notice: Notice) => void, signal: AbortSignal): void {
  const { graph, references } = page;
  const last = () => listedUpTo(graph.root.last());
  let isDue = false;
  let restUntil = 0;

  function update(): void {
    isDue = false;
    if (signal.aborted) return;
    const start = performance.now();
    graph.sync();
    const cost = performance.now() - start;
    restUntil = cost > CHEAP_MS ? start + cost * (1 + REST_FACTOR) : 0;
  }

  graph.listen(
    {
      updated(changes) {
        for (const { after, item } of changes.elements) if (after) references.rememberChange(item);
        tell({ type: 'delta', ops: opsFor(changes), signals: signalsIn(changes), last: last() });
      },
      stirred() {
        if (isDue) return;
        isDue = true;
        const restMs = restUntil - performance.now();
        if (restMs > 0) setTimeout(update, restMs);
        else afterTask(update);
      },
    },
    signal,
  );
  fromApp.listen(
    (message) =>
      message.type === 'signal' &&
      tell({
        type: 'delta',
        ops: [],
        signals: [{ kind: 'custom', name: shorten(mask(String(message.name)), 200) }],
        last: last(),
      }),
    signal,
  );
  if (replay) for (const item of graph.catalog.listed.values()) references.remember(item);
  tell({ type: 'delta', ops: replay ? opsForAll(graph) : [], signals: [], last: last() });
}
