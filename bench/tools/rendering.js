// How long Chromium spends on style, layout and paint, from its own trace.
import assert from 'node:assert/strict';

const RENDERING = /^(?:UpdateLayoutTree|Layout|PrePaint|Paint|Layerize)$/;

/** In µs, on the clock that Chromium's trace has too. */
const now = () => Number(process.hrtime.bigint() / 1000n);

/** The job, with the rendering that falls into each of its runs taken off its time. */
export function lessRendering(job, { tracing }) {
  let began;
  return {
    ...job,
    async before(round) {
      await job.before?.(round);
      await tracing.start({ categories: ['-*', 'devtools.timeline'] });
    },
    run(round) {
      began = now();
      return job.run(round);
    },
    async excusedMs() {
      const ended = now();
      const { traceEvents } = JSON.parse(Buffer.from(await tracing.stop()));
      assert(
        traceEvents.some(({ ts }) => ts > began && ts < ended),
        "The trace has nothing from the step's time.",
      );
      const spans = traceEvents.filter(({ name, dur }) => dur && RENDERING.test(name)).sort((a, b) => a.ts - b.ts);
      // They nest, and may reach past either end of the run.
      let [covered, upTo] = [0, began];
      for (const { ts, dur } of spans) {
        const end = Math.min(ts + dur, ended);
        covered += Math.max(0, end - Math.max(ts, upTo));
        upTo = Math.max(upTo, end);
      }
      return covered / 1000;
    },
  };
}
