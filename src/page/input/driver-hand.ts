import type { DriverInput, Point } from '../../messaging/frame';
import { type Chord, chordOf, usesClipboard } from '../../protocol/keys';
import { Problem } from '../../protocol/problem';
import type { Aim, Reach } from '../actionability/reach';
import { contains, focusedElement, isElement, originOf } from '../dom/tree';
import { type Destination, pathOf } from './dragging';
import { isTextField } from './editing';
import type { ClickOptions, Hand } from './hand';
import type { Stroke } from './stroke';

const PRESSES = ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click', 'dblclick', 'contextmenu'];
const OWN_EVENTS = [
  ...PRESSES,
  'keydown',
  'keyup',
  'beforeinput',
  'input',
  'change',
  'submit',
  'dragstart',
  'dragover',
  'drop',
  'dragend',
];
const INCIDENTAL_EVENTS = ['pointerover', 'pointerout', 'pointermove', 'focus', 'blur'];
const MOST_KEYS = 64;

/** Trusted input, which the background gives through the browser's debugger (AR §10.3). */
export class DriverHand implements Hand {
  constructor(
    readonly stroke: Stroke,
    private readonly reach: Reach,
  ) {}

  hover({ x, y }: Aim): Promise<void> {
    return this.#give([{ type: 'move', x, y }], false);
  }

  async click(aim: Aim, { button = 'left', count = 1, modifiers }: ClickOptions = {}): Promise<void> {
    const { x, y, element } = aim;
    const control = this.reach.controlAround(element);
    await this.hover(aim);
    const presses = Array.from({ length: count }, (_, at) =>
      (['down', 'up'] as const).map((type) => ({ type, x, y, button, count: at + 1, modifiers })),
    );
    const isOwn = (hit: Node) =>
      // A real hover may bring up a row's own buttons, which nobody has judged.
      (contains(element, hit) && (!isElement(hit) || this.reach.controlAround(hit) === control)) ||
      contains(hit, element) ||
      // A real pointer cannot press an input that hides behind its label.
      (element instanceof HTMLInputElement &&
        contains(element.closest('label') ?? element.labels?.[0] ?? element.parentElement ?? element, hit));
    await this.#give(presses.flat(), true, isOwn);
  }

  async drag(from: Aim, to: Destination): Promise<void> {
    let at: Point = { x: from.x, y: from.y };
    await this.hover(from);
    await this.#give(
      [{ type: 'down', ...at, button: 'left', count: 1 }],
      true,
      (hit) => contains(from.element, hit) || contains(hit, from.element),
    );
    for await (at of pathOf(this.stroke, from, to)) await this.#give([{ type: 'move', ...at, isDragging: true }], true);
    await this.#give([{ type: 'up', ...at, button: 'left', count: 1 }], true);
  }

  async press(chord: Chord): Promise<void> {
    if (usesClipboard(chord))
      throw new Problem(
        'action_unsupported',
        'Real clipboard keys could carry a secret into a plain field, so they are not pressed.',
        { reason: 'policy' },
      );
    await this.#give([{ type: 'key', chord }], true);
  }

  async type(text: string): Promise<void> {
    const isKeyed = text.length <= MOST_KEYS && !/[\n\t]/.test(text) && isTextField(focusedElement());
    await this.#give(
      isKeyed ? [...text].map((key) => ({ type: 'key', chord: chordOf(key) })) : [{ type: 'text', text }],
      true,
    );
  }

  /** Real input goes to whatever is there when it arrives, so a press that `isOwn` does not know is swallowed. */
  async #give(inputs: DriverInput[], isAction: boolean, isOwn?: (hit: Node) => boolean): Promise<void> {
    const { stroke } = this;
    const giving = new AbortController();
    const options = { capture: true, signal: giving.signal };
    let isStray: boolean | undefined;
    const isDragging = inputs.some((input) => input.type === 'move' && input.isDragging);
    function follow(event: Event): void {
      if (!event.isTrusted) return;
      if (isOwn && PRESSES.includes(event.type)) isStray ??= !isOwn(originOf(event) ?? document);
      if (isStray) {
        event.stopImmediatePropagation();
        event.preventDefault();
      } else
        stroke.watch.enter(
          OWN_EVENTS.includes(event.type) || isDragging || stroke.watch.countsIncidentals ? 'action' : 'ambient',
        );
    }
    for (const type of [...OWN_EVENTS, ...INCIDENTAL_EVENTS]) addEventListener(type, follow, options);
    try {
      await stroke[isAction ? 'act' : 'aside'](() => {
        stroke.watch.enter('untraced');
        return stroke.ask({ type: 'drive', inputs });
      });
    } finally {
      giving.abort();
    }
    if (isStray)
      throw new Problem('target_not_interactable', 'Something else came under the pointer, and was not pressed.', {
        reason: 'covered',
      });
  }
}
