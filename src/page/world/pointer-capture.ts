import { CAPTURED } from '../../messaging/world';
import { afterTask } from '../dom/tasks';
import type { Trace } from './trace';
import { afterCall, wrap } from './wrap';

/** The browser grants no capture while the real mouse is up, so for our presses we keep it. */
export function keepPointerCapture(trace: Trace): void {
  let captor: Element | undefined;
  const release = () => {
    captor = undefined;
  };
  afterCall(Element.prototype, 'setPointerCapture', (element) => {
    if (!trace.isForAction) return;
    captor = element;
    element.dispatchEvent(new Event(CAPTURED, { composed: true }));
    addEventListener('pointerup', () => afterTask(release), { once: true, capture: true });
  });
  afterCall(Element.prototype, 'releasePointerCapture', (element) => {
    if (element !== captor) return;
    release();
    window.dispatchEvent(new Event(CAPTURED));
  });
  wrap(Element.prototype, 'hasPointerCapture', (call, _args, element) => call() || (trace.isOn && element === captor));
}
