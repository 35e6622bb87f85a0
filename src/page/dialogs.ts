import type { NativeDialog } from '../protocol/action';
import { shorten } from '../protocol/text';
import { mask } from './secrets/mask';

const MOST_KEPT = 10;

export function tidyDialog({ type, message }: NativeDialog): NativeDialog {
  return {
    type: type === 'confirm' || type === 'prompt' ? type : 'alert',
    message: shorten(mask(String(message)), 2000),
  };
}

/** The native dialogs that were closed unseen while no action ran. The next result tells of them. */
export class UntoldDialogs {
  readonly #dialogs: NativeDialog[] = [];

  add(dialog: NativeDialog): void {
    if (this.#dialogs.length < MOST_KEPT) this.#dialogs.push(dialog);
  }

  takeUntold(): NativeDialog[] {
    return this.#dialogs.splice(0);
  }
}
