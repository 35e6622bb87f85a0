import type { Point } from '../../messaging/frame';
import { type Chord, characterOf, chordOf } from '../../protocol/keys';
import type { Aim } from '../actionability/reach';
import { nextTask } from '../dom/tasks';
import { focusedElement } from '../dom/tree';
import { dragSynthetically } from './dragging';
import { edit, isTextField } from './editing';
import { focusableAround, moveFocus } from './focus';
import type { ClickOptions, Hand } from './hand';
import { applyKeyDefault } from './key-defaults';
import { modifierFlags, type Pointer } from './pointer';
import type { Stroke } from './stroke';

/** Masks and filters want each key. Of a longer text, only the end is typed key by key. */
const MOST_KEYS = 64;

function fireKey(type: 'keydown' | 'keypress' | 'keyup', { key, code, keyCode, modifiers }: Chord): boolean {
  const charCode = type === 'keypress' ? (key === 'Enter' ? keyCode : (key.codePointAt(0) ?? 0)) : 0;
  const legacy = { charCode, keyCode: charCode || keyCode, which: charCode || keyCode };
  const init = {
    key,
    code,
    ...legacy,
    ...modifierFlags(modifiers),
    bubbles: true,
    cancelable: true,
    composed: true,
    view: window,
  };
  return (focusedElement() ?? document.body).dispatchEvent(new KeyboardEvent(type, init));
}

/** Input made of script events. With `withDefaults` (`semanticUi`), it also does what the browser would do on them. */
export class SyntheticHand implements Hand {
  constructor(
    readonly stroke: Stroke,
    private readonly pointer: Pointer,
    private readonly withDefaults: boolean,
  ) {}

  async hover(aim: Aim): Promise<void> {
    this.stroke.aside(() => this.pointer.moveTo(aim));
    // What the hover has scheduled runs now, or it would pass for the work of the press.
    await nextTask();
  }

  async click(aim: Aim, { button = 'left', count = 1, modifiers }: ClickOptions = {}): Promise<void> {
    const { stroke, pointer } = this;
    const { element } = aim;
    pointer.modifiers = modifiers;
    await this.hover(aim);
    for (let detail = 1; detail <= count && element.isConnected; detail++) {
      const { focuses, hasMouseEvents } = stroke.act(() => pointer.down(element, button, detail));
      await stroke.breathe();
      if (focuses && this.withDefaults && element.isConnected) await this.#focusByPress(element);
      stroke.act(() => {
        if (button === 'right') pointer.fire(element, 'contextmenu', { button: 2 });
        pointer.up(element.isConnected ? element : document.body, button, detail, hasMouseEvents);
        if (element.isConnected)
          pointer.fire(element, button === 'right' ? 'auxclick' : 'click', {
            detail,
            button: button === 'right' ? 2 : 0,
          });
        if (detail === 2 && button === 'left') pointer.fire(element, 'dblclick', { detail });
      });
      await stroke.breathe();
    }
    pointer.modifiers = undefined;
  }

  drag(from: Aim, to: () => Point): Promise<void> {
    return dragSynthetically(this.stroke, this.pointer, from, to);
  }

  async press(chord: Chord): Promise<void> {
    this.#strike(chord);
    await this.stroke.breathe();
  }

  async type(text: string): Promise<void> {
    const characters = [...text];
    const isKeyed = characters.length <= MOST_KEYS && isTextField(focusedElement());
    const keyed = characters.splice(isKeyed ? 0 : -1);
    if (characters.length > 0) this.#insert(characters.join(''));
    for (const character of keyed) {
      // Enter and Tab keys would do more than type.
      if (character === '\n' || character === '\t') this.#insert(character);
      else this.#strike(chordOf(character, /^\p{Lu}$/u.test(character) ? ['Shift'] : []));
      // Frameworks write the field back in a promise job.
      await undefined;
    }
    await this.stroke.breathe();
  }

  #insert(text: string): void {
    const pieces = isTextField(focusedElement()) ? [text] : text.split(/(\n)/).filter(Boolean);
    for (const piece of pieces) {
      this.stroke.act(() =>
        piece === '\n'
          ? edit(isTextField(focusedElement()) ? 'insertLineBreak' : 'insertParagraph')
          : edit('insertText', piece),
      );
    }
  }

  #strike(chord: Chord): void {
    this.stroke.act(() => {
      const hasKeypress = characterOf(chord) !== undefined || chord.key === 'Enter';
      const element = focusedElement() ?? document.body;
      const isAllowed = fireKey('keydown', chord) && (!hasKeypress || fireKey('keypress', chord));
      // Only the element that was judged may be set off, wherever a listener has put the focus.
      if (isAllowed && this.withDefaults) applyKeyDefault(element, chord);
      fireKey('keyup', chord);
    });
  }

  async #focusByPress(element: Element): Promise<void> {
    const focusable = focusableAround(element);
    if (focusable === focusedElement()) return;
    this.stroke.aside(() => moveFocus(focusable));
    await this.stroke.breathe();
  }
}
