import { closest, originOf } from '../dom/tree';

/** A page load that has not begun by then is not coming. */
const LEAVING_MS = 400;

/** Notices that a page load is about to begin, before the browser tells the background. */
export class Departure {
  #events: Event[] = [];
  #at = 0;

  constructor(signal: AbortSignal) {
    const note = (event: Event) => {
      this.#events.push(event);
      this.#at = performance.now();
    };
    for (const type of ['submit', 'click', 'beforeunload'])
      addEventListener(type, (event) => leadsAway(event) && note(event), { capture: true, signal });
  }

  get isLeaving(): boolean {
    return performance.now() - this.#at < LEAVING_MS && this.#events.some((event) => !event.defaultPrevented);
  }
}

function leadsAway(event: Event): boolean {
  const origin = originOf(event);
  if (event.type === 'beforeunload' || !origin) return event.type === 'beforeunload';
  if (event.type === 'submit') return (origin as Element).getAttribute('method')?.toLowerCase() !== 'dialog';
  const link = closest(origin, 'a[href]');
  if (!(link instanceof HTMLAnchorElement) || !/^https?:$/.test(link.protocol)) return false;
  return !link.href.includes('#') || link.href.split('#')[0] !== location.href.split('#')[0];
}
