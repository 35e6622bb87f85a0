import { fromWorld } from './channel';
import type { Trace } from './trace';
import { afterCall, afterSet, wrap } from './wrap';

/** Tells of what an action makes the page do that leaves no mark in the DOM. */
export function tellEffects(trace: Trace): void {
  const tell = (what: string) => fromWorld.send({ type: 'effect', what });

  /** Asking to scroll is no effect yet: the page may be there already. */
  function awaitScroll(): void {
    if (!trace.isForAction) return;
    addEventListener('scroll', () => tell('scrolled'), {
      once: true,
      capture: true,
      signal: AbortSignal.timeout(1000),
    });
  }
  for (const key of ['scroll', 'scrollTo', 'scrollBy'] as const) {
    afterCall(window, key, awaitScroll);
    afterCall(Element.prototype, key, awaitScroll);
  }
  afterCall(Element.prototype, 'scrollIntoView', awaitScroll);
  afterSet(Element.prototype, 'scrollTop', awaitScroll);
  afterSet(Element.prototype, 'scrollLeft', awaitScroll);

  const tellTraversal = () => trace.isOn && fromWorld.send({ type: 'traversing' });
  for (const key of ['back', 'forward', 'go'] as const) afterCall(History.prototype, key, tellTraversal);
  if ('Navigation' in window)
    for (const key of ['back', 'forward', 'traverseTo'] as const) afterCall(Navigation.prototype, key, tellTraversal);

  for (const key of ['play', 'pause'] as const) {
    wrap(HTMLMediaElement.prototype, key, (call, _args, media) => {
      const wasPaused = media.paused;
      const result = call();
      if (trace.isForAction && media.paused !== wasPaused) tell(wasPaused ? 'media playing' : 'media paused');
      return result;
    });
  }
}
