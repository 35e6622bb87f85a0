import { type Chord, characterOf, chordOf } from '../../protocol/keys';
import type { Aim } from '../actionability/reach';
import { nextTask } from '../dom/tasks';
import { focusedElement } from '../dom/tree';
import { type Destination, dragSynthetically } from './dragging';
import { edit, isTextField } from './editing';
import { focusableAround, moveFocus } from './focus';
import type { ClickOptions, Hand } from './hand';
import { applyKeyDefault } from './key-defaults';
import { modifierFlags, type Pointer } from './pointer';
import type { Stroke } from './stroke';

/** Masks and filters want each key. Of a longer text, only the end is typed key by key. */
const MOST_KEYS = 64;
const MASK_MS = 30;
/** Typed as keys, these make an editor indent or close a pair. */
const SETS_OFF_EDITORS = /[\n\t([{<'"`}]/;
const NAMELESS_KEY = chordOf('Unidentified');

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
    try {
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
    } finally {
      pointer.modifiers = undefined;
    }
  }

  drag(from: Aim, to: Destination): Promise<void> {
    return dragSynthetically(this.stroke, this.pointer, from, to);
  }

  async press(chord: Chord): Promise<void> {
    this.#pushDown(chord);
    // What commits on the key's release must first have drawn what its press did.
    await this.stroke.breathe();
    this.stroke.act(() => fireKey('keyup', chord));
    await this.stroke.breathe();
  }

  async type(text: string): Promise<void> {
    const field = focusedElement();
    const characters = [...text];
    const isPlain = field instanceof HTMLInputElement || (isTextField(field) && !SETS_OFF_EDITORS.test(text));
    const isKeyed = isPlain && characters.length <= MOST_KEYS;
    const keyed = characters.splice(isKeyed ? 0 : /[\p{L}\p{N}]$/u.test(text) ? -1 : characters.length);
    if (characters.length > 0) await this.#insert(characters.join(''));
    for (const character of keyed) await this.#typeKey(character);
    await this.stroke.breathe();
  }

  async #typeKey(character: string): Promise<void> {
    const field = focusedElement();
    const held = () => (isTextField(field) ? field.value : '');
    const before = isTextField(field) ? held().slice(0, field.selectionStart ?? undefined) : '';
    const chord = chordOf(character, /^\p{Lu}$/u.test(character) ? ['Shift'] : []);
    // The Tab key would do more than type.
    if (character === '\t') return this.#insert(character);
    this.#pushDown(chord);
    // Frameworks write the field back in a promise job.
    await undefined;
    this.stroke.act(() => fireKey('keyup', chord));
    // A mask that rewrites the field may put the caret right a moment later.
    if (isTextField(field) && held() !== before + character) await this.stroke.settle(MASK_MS);
  }

  /** As an input method would: the keys that listeners hear of stand for no character. */
  async #insert(text: string): Promise<void> {
    const isField = isTextField(focusedElement());
    this.stroke.act(() => fireKey('keydown', NAMELESS_KEY));
    for (const piece of isField ? [text] : text.split(/(\n)/).filter(Boolean)) {
      this.stroke.act(() =>
        piece === '\n' ? edit(isField ? 'insertLineBreak' : 'insertParagraph') : edit('insertText', piece),
      );
      // An editor takes each edit into its model, and redraws, before the next.
      if (!isField) await this.stroke.breathe();
    }
    this.stroke.act(() => fireKey('keyup', NAMELESS_KEY));
  }

  #pushDown(chord: Chord): void {
    this.stroke.act(() => {
      const hasKeypress = characterOf(chord) !== undefined || chord.key === 'Enter';
      const element = focusedElement() ?? document.body;
      const isAllowed = fireKey('keydown', chord) && (!hasKeypress || fireKey('keypress', chord));
      // Only the element that was judged may be set off, wherever a listener has put the focus.
      if (isAllowed && this.withDefaults) applyKeyDefault(element, chord);
    });
  }

  async #focusByPress(element: Element): Promise<void> {
    const focusable = focusableAround(element);
    if (focusable === focusedElement()) return;
    this.stroke.aside(() => moveFocus(focusable));
    await this.stroke.breathe();
  }
}
