import { ARRIVAL_MARK } from '../../messaging/world';
import { closest, originOf } from '../dom/tree';

/** A page load that has not begun by then is not coming. */
const LEAVING_MS = 400;
const ARRIVAL_MS = 30_000;

/** Tells the next document of this tab and origin that an action is loading it, or takes that back. */
export function markArrival(isComing: boolean): void {
  try {
    if (isComing) sessionStorage.setItem(ARRIVAL_MARK, String(Date.now() + ARRIVAL_MS));
    else sessionStorage.removeItem(ARRIVAL_MARK);
  } catch {
    // Without storage, a dialog that the next page raises while it loads is the person's to close.
  }
}

/** Whether the page would have the browser ask before it is left. Only its own listeners can say. */
export function guardsUnsavedWork(): boolean {
  const event = document.createEvent('BeforeUnloadEvent');
  event.initEvent('beforeunload', false, true);
  return !dispatchEvent(event) || Boolean(event.returnValue);
}

export function leavesDocument(href: string): boolean {
  return /^https?:/.test(href) && (!href.includes('#') || href.split('#')[0] !== location.href.split('#')[0]);
}

export function opensElsewhere(element: Element): boolean {
  const target = element.getAttribute('target') ?? document.querySelector('base[target]')?.getAttribute('target');
  return (
    Boolean(target) &&
    !/^_(?:self|top|parent)$/i.test(target ?? '') &&
    (target === '_blank' || (!document.getElementsByName(target ?? '').length && window === top))
  );
}

/** Notices that a page load is about to begin, before the browser tells the background. */
export class Departure {
  /** Links for a new tab. The browser would block a script's click on them, so the background opens them. */
  readonly newTabs: string[] = [];
  /** The pop-up blocker stops a form that a script sends to a new window. */
  isBlocked = false;
  /** Whether the page has begun a load itself. Unknown without the Navigation API, which tells of no load by the browser. */
  hasSetOut: boolean | undefined;
  #events: Event[] = [];
  #at = 0;

  constructor(
    private readonly signal: AbortSignal,
    onNews: () => void,
  ) {
    const { navigation } = window as { navigation?: EventTarget & { currentEntry: unknown } };
    if (navigation?.currentEntry) this.hasSetOut = false;
    const setOut = (event: Event & { navigationType?: string }) => {
      // The Back button fires it too. The hooks tell of a script's steps through history.
      if (event.navigationType === 'traverse') return;
      this.hasSetOut = true;
      onNews();
    };
    navigation?.addEventListener('navigate', setOut, { signal });
    for (const type of ['submit', 'click', 'beforeunload'])
      addEventListener(type, (event) => this.#note(event), { capture: true, signal });
  }

  get isLeaving(): boolean {
    return performance.now() - this.#at < LEAVING_MS && this.#events.some((event) => !event.defaultPrevented);
  }

  /** The page has begun to open a window. */
  expect(): void {
    this.#keep(new Event('open'));
  }

  #keep(event: Event): void {
    this.#events.push(event);
    this.#at = performance.now();
  }

  #note(event: Event): void {
    const origin = originOf(event);
    if (event.type === 'beforeunload' && event.isTrusted) {
      markArrival(true);
      this.#keep(event);
    } else if (event.type === 'submit' && origin instanceof Element) {
      if (opensElsewhere(origin) && !navigator.userActivation.isActive)
        this.#lastOf(event, () => {
          this.isBlocked = true;
        });
      if (origin.getAttribute('method')?.toLowerCase() !== 'dialog') this.#keep(event);
    } else if (event instanceof MouseEvent && origin) this.#noteClick(event, closest(origin, 'a[href]'));
  }

  #noteClick(event: MouseEvent, link: Element | undefined): void {
    if (!(link instanceof HTMLAnchorElement)) return;
    const isForNewTab =
      /^https?:/.test(link.href) &&
      !link.hasAttribute('download') &&
      (event.ctrlKey || event.metaKey || opensElsewhere(link));
    if (isForNewTab && !event.isTrusted) {
      this.#lastOf(event, () => {
        event.preventDefault();
        this.newTabs.push(link.href);
      });
    } else if (isForNewTab || link.hasAttribute('download') || leavesDocument(link.href)) this.#keep(event);
  }

  /** Calls `act` after the page's last listener, unless one of them prevented the default. */
  #lastOf(event: Event, act: () => void): void {
    const listener = (heard: Event) => {
      if (heard === event && !event.defaultPrevented && (event.cancelBubble || event.currentTarget === window)) act();
    };
    for (const each of event.composedPath())
      each.addEventListener(event.type, listener, { once: true, signal: this.signal });
  }
}
