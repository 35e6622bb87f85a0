// A drag, both as scripts follow it by pointer events and as the browser's own drag and drop reports it.
import type { Point } from '../../messaging/frame';
import type { Aim } from '../actionability/reach';
import { elementAt, lineage } from '../dom/tree';
import { type Pointer, pointerInit } from './pointer';
import type { Stroke } from './stroke';

const STEPS = 8;
const STEP_SETTLE_MS = 120;
/** Libraries start a drag only once the pointer has gone a few pixels. */
const FIRST_MOVES_PX = [3, 8, 14];

export function fireDrag(element: Element, type: string, at: Point, dataTransfer: DataTransfer): boolean {
  return element.dispatchEvent(new DragEvent(type, { ...pointerInit(at), buttons: 1, dataTransfer }));
}

/** The points of a drag, with time for the page to react between them. */
export async function* pathOf(stroke: Stroke, from: Point, to: () => Point): AsyncGenerator<Point> {
  const between = (share: number) => {
    const end = to();
    return { x: from.x + (end.x - from.x) * share, y: from.y + (end.y - from.y) * share };
  };
  const length = Math.hypot(to().x - from.x, to().y - from.y) || 1;
  const shares = [
    ...FIRST_MOVES_PX.map((px) => Math.min(1, px / length)),
    ...Array.from({ length: STEPS }, (_, at) => (at + 1) / STEPS),
    1,
  ];
  for (const [at, share] of shares.entries()) {
    if (share < (shares[at - 1] ?? 0)) continue;
    await stroke.settle(STEP_SETTLE_MS);
    yield between(share);
  }
  await stroke.settle(STEP_SETTLE_MS);
}

export async function dragSynthetically(stroke: Stroke, pointer: Pointer, from: Aim, to: () => Point): Promise<void> {
  stroke.aside(() => pointer.moveTo(from));
  const { focuses, hasMouseEvents } = stroke.act(() => pointer.down(from.element, 'left', 1));
  await stroke.breathe();
  const source = focuses ? lineage(from.element).find((each) => (each as HTMLElement).draggable) : undefined;
  const data = new DataTransfer();
  const isNative = source !== undefined && stroke.act(() => fireDrag(source, 'dragstart', from, data));
  if (isNative) pointer.cancel(from.element);

  let last = from;
  let takesDrop = false;
  for await (const point of pathOf(stroke, from, to)) {
    const aim = { ...point, element: elementAt(point.x, point.y) ?? last.element };
    stroke.act(() => {
      if (!isNative) return pointer.moveTo(aim);
      fireDrag(source, 'drag', aim, data);
      if (aim.element !== last.element || last === from) fireDrag(aim.element, 'dragenter', aim, data);
      if (aim.element !== last.element) fireDrag(last.element, 'dragleave', aim, data);
      takesDrop = !fireDrag(aim.element, 'dragover', aim, data);
    });
    last = aim;
  }
  stroke.act(() => {
    const under = last.element.isConnected ? last.element : (elementAt(last.x, last.y) ?? document.body);
    if (!isNative) return pointer.up(under, 'left', 1, hasMouseEvents);
    fireDrag(under, takesDrop ? 'drop' : 'dragleave', last, data);
    fireDrag(source, 'dragend', last, data);
  });
  await stroke.breathe();
}
