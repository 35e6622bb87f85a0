// The events of a mouse, in the order and with the fields that a real one gives them.
import type { Point } from '../../messaging/frame';
import { CAPTURED } from '../../messaging/world';
import type { Modifier } from '../../protocol/keys';
import type { Aim } from '../actionability/reach';
import { lineage, originOf } from '../dom/tree';

const BUTTONS = { left: { button: 0, buttons: 1 }, right: { button: 2, buttons: 2 } } as const;

export function modifierFlags(modifiers: Modifier[] = []): EventModifierInit {
  const holds = (modifier: Modifier) => modifiers.includes(modifier);
  return { altKey: holds('Alt'), ctrlKey: holds('Control'), metaKey: holds('Meta'), shiftKey: holds('Shift') };
}

export function pointerInit({ x, y }: Point): PointerEventInit {
  return {
    bubbles: true,
    cancelable: true,
    composed: true,
    view: window,
    clientX: x,
    clientY: y,
    screenX: x + screenX,
    screenY: y + screenY,
    // The id of each browser's own mouse, for which `setPointerCapture` does not throw.
    pointerId: 'mozInnerScreenX' in window ? 0 : 1,
    pointerType: 'mouse',
    isPrimary: true,
  };
}

/** Remembers where the pointer is, so that what it leaves hears of that. */
export class Pointer {
  #over: Element[] = [];
  #at: Point = { x: 0, y: 0 };
  #held = 0;
  /** The element that has asked for all events of this press. */
  #captor: Element | undefined;
  #press = new AbortController();
  modifiers: Modifier[] | undefined;

  constructor(private readonly onEnter: (element: Element) => void) {}

  moveTo(to: Aim): void {
    const aim = this.#captor?.isConnected ? { ...to, element: this.#captor } : to;
    const left = this.#over.filter((each) => each.isConnected);
    const entered = lineage(aim.element);
    const [from] = left;
    const movement = { movementX: aim.x - this.#at.x, movementY: aim.y - this.#at.y };
    this.#at = aim;
    this.#over = entered;
    if (from !== aim.element) {
      this.onEnter(aim.element);
      const edge = { bubbles: false, cancelable: false, composed: false };
      if (from) this.#both(from, 'out', { relatedTarget: aim.element });
      for (const each of left)
        if (!entered.includes(each)) this.#both(each, 'leave', { ...edge, relatedTarget: aim.element });
      this.#both(aim.element, 'over', { relatedTarget: from });
      for (const each of entered.toReversed())
        if (!left.includes(each)) this.#both(each, 'enter', { ...edge, relatedTarget: from });
    }
    this.#both(aim.element, 'move', movement);
  }

  /** Returns whether the page lets the press move the focus, and whether it wants mouse events at all. */
  down(element: Element, which: keyof typeof BUTTONS, detail: number): { focuses: boolean; hasMouseEvents: boolean } {
    const { button, buttons } = BUTTONS[which];
    this.#letGo();
    this.#held = buttons;
    const noteCaptor = (event: Event) => {
      this.#captor = originOf(event) as Element | undefined;
    };
    addEventListener(CAPTURED, noteCaptor, { capture: true, signal: this.#press.signal });
    const hasMouseEvents = this.fire(element, 'pointerdown', { button, pressure: 0.5 });
    return { hasMouseEvents, focuses: hasMouseEvents && this.fire(element, 'mousedown', { button, detail }) };
  }

  up(element: Element, which: keyof typeof BUTTONS, detail: number, hasMouseEvents: boolean): void {
    const { button } = BUTTONS[which];
    const captor = this.#captor?.isConnected ? this.#captor : undefined;
    this.#letGo();
    this.fire(captor ?? element, 'pointerup', { button });
    if (hasMouseEvents) this.fire(captor ?? element, 'mouseup', { button, detail });
    if (captor) this.fire(captor, 'lostpointercapture', { cancelable: false });
  }

  /** The browser takes the pointer away when its own drag begins. */
  cancel(element: Element): void {
    this.#letGo();
    this.fire(element, 'pointercancel', { cancelable: false });
  }

  /** Returns false if the page prevented the default. */
  fire(element: Element, type: string, init: PointerEventInit = {}): boolean {
    const Kind = type.startsWith('mouse') || type === 'dblclick' ? MouseEvent : PointerEvent;
    return element.dispatchEvent(
      new Kind(type, { ...pointerInit(this.#at), ...modifierFlags(this.modifiers), buttons: this.#held, ...init }),
    );
  }

  #letGo(): void {
    this.#held = 0;
    this.#captor = undefined;
    this.#press.abort();
    this.#press = new AbortController();
  }

  #both(element: Element, type: string, init: PointerEventInit): void {
    this.fire(element, `pointer${type}`, { ...init, button: -1, pressure: this.#held ? 0.5 : 0 });
    this.fire(element, `mouse${type}`, init);
  }
}
