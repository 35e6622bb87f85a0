// A drag, both as scripts follow it by pointer events and as the browser's own drag and drop reports it.
import type { Point } from '../../messaging/frame';
import type { FilePayload } from '../../messaging/world';
import type { Aim } from '../actionability/reach';
import { comeToRest } from '../actionability/stability';
import { elementAt, lineage } from '../dom/tree';
import { type Pointer, pointerInit } from './pointer';
import type { Stroke } from './stroke';
import { transfer } from './transfer';

/** Where a drag is to end. Once it is there, the answer may be a correction. */
export type Destination = (hasArrived?: boolean) => Point;

const STEPS = 6;
const STEP_SETTLE_MS = 60;
/** A press may have to be held before it drags. */
const HOLD_MS = 500;
/** Libraries start a drag only once the pointer has gone a few pixels. */
const FIRST_MOVES_PX = [3, 8, 14];
const MOST_LEGS = 3;

/** The points of a drag, with time for the page to react between them. */
export async function* pathOf(stroke: Stroke, from: Point, to: Destination): AsyncGenerator<Point> {
  await stroke.settle(HOLD_MS);
  let start = from;
  for (let leg = 0; leg < MOST_LEGS; leg++) {
    let end = to(leg > 0);
    const length = Math.hypot(end.x - start.x, end.y - start.y);
    if (leg > 0 && length < 1) return;
    const shares = [
      ...(leg === 0 ? FIRST_MOVES_PX.map((px) => Math.min(1, px / length)) : []),
      ...Array.from({ length: STEPS }, (_, at) => (at + 1) / STEPS),
    ];
    let reached = 0;
    for (const share of shares) {
      if (share < reached) continue;
      reached = share;
      yield { x: start.x + (end.x - start.x) * share, y: start.y + (end.y - start.y) * share };
      await stroke.settle(STEP_SETTLE_MS);
      end = to();
    }
    // What is sliding aside takes no notice of the pointer, so it must hear of it once more.
    await comeToRest(stroke);
    yield end;
    await comeToRest(stroke);
    start = end;
  }
}

/** Returns whether the page took the event over. */
export function fireDrag(element: Element, type: string, at: Point, files?: FilePayload[]): boolean {
  const buttons = /^drop|end$/.test(type) ? 0 : 1;
  const { clientX, clientY, screenX, screenY } = pointerInit(at);
  return transfer(element, type, { init: { clientX, clientY, screenX, screenY, buttons }, files }).isTaken;
}

export async function dragSynthetically(stroke: Stroke, pointer: Pointer, from: Aim, to: Destination): Promise<void> {
  stroke.aside(() => pointer.moveTo(from));
  await stroke.breathe();
  const { focuses, hasMouseEvents } = stroke.act(() => pointer.down(from.element, 'left', 1));
  let source: Element | undefined;
  let last = from;
  let entered: Element | undefined;
  let takesDrop = false;
  for await (const point of pathOf(stroke, from, to)) {
    const aim = { ...point, element: elementAt(point.x, point.y) ?? last.element };
    stroke.act(() => {
      if (last === from && focuses) {
        const draggable = lineage(from.element).find((each) => (each as HTMLElement).draggable);
        source = draggable && !fireDrag(draggable, 'dragstart', from) ? draggable : undefined;
        if (source) return pointer.cancel(from.element);
      }
      if (!source) return pointer.moveTo(aim);
      fireDrag(source, 'drag', aim);
      if (aim.element !== entered) fireDrag(aim.element, 'dragenter', aim);
      if (entered && aim.element !== entered) fireDrag(entered, 'dragleave', aim);
      entered = aim.element;
      takesDrop = fireDrag(aim.element, 'dragover', aim);
    });
    last = aim;
  }
  stroke.act(() => {
    const under = last.element.isConnected ? last.element : (elementAt(last.x, last.y) ?? document.body);
    if (!source) return pointer.up(under, 'left', 1, hasMouseEvents);
    fireDrag(under, takesDrop ? 'drop' : 'dragleave', last);
    fireDrag(source, 'dragend', last);
  });
  await stroke.breathe();
}
