import type { Chord, Modifier } from '../../protocol/keys';
import type { Aim } from '../actionability/reach';
import type { Destination } from './dragging';
import type { Stroke } from './stroke';

export interface ClickOptions {
  button?: 'left' | 'right' | undefined;
  count?: 1 | 2 | undefined;
  modifiers?: Modifier[] | undefined;
}

/** A way of giving input. Actions say what to do, and the execution mode's hand does it. */
export interface Hand {
  readonly stroke: Stroke;
  hover(aim: Aim): Promise<void>;
  click(aim: Aim, options?: ClickOptions): Promise<void>;
  /** `to` is asked again as the drag goes on, because pages rearrange themselves under it. */
  drag(from: Aim, to: Destination): Promise<void>;
  /** Where the focus is. */
  press(chord: Chord): Promise<void>;
  /** Into the focused field, in place of what is selected. It presses no Enter. */
  type(text: string): Promise<void>;
}
