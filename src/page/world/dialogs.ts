import { ARRIVAL_MARK } from '../../messaging/world';
import type { NativeDialog } from '../../protocol/action';
import type { DialogAnswer } from '../../protocol/catalogue';
import { wrap } from './wrap';

export interface DialogHost {
  /** Whether no person is there for the dialog. */
  isUnattended(): boolean;
  takeAnswer(): DialogAnswer | undefined;
  tell(dialog: NativeDialog, answered: boolean): void;
}

/** Whether an action is loading this document, which may raise a dialog before any content script is there. */
export function isArrivingByAction(): boolean {
  if (Symbol.for(ARRIVAL_MARK) in window) return true;
  try {
    return Number(sessionStorage.getItem(ARRIVAL_MARK)) > Date.now();
  } catch {
    return false; // A sandboxed document has no storage.
  }
}

/** A native dialog would freeze the page and us with it, so one that no person called up is answered unseen. */
export function answerDialogs(host: DialogHost): void {
  for (const type of ['alert', 'confirm', 'prompt'] as const) {
    wrap(window, type, (call, [message = '', suggestion = '']) => {
      if (!host.isUnattended()) return call();
      const answer = type === 'alert' ? undefined : host.takeAnswer();
      host.tell({ type, message: String(message) }, answer !== undefined);
      if (type === 'confirm') return answer?.accept ?? false;
      if (type === 'prompt') return answer?.accept ? (answer.text ?? String(suggestion)) : null;
      return undefined;
    });
  }
}

/** Keeps the browser from asking again about leaving, once the person has approved that. Returns the undoing. */
export function letLeave(): () => void {
  const handler = window.onbeforeunload;
  const clear = (event: BeforeUnloadEvent) => {
    event.returnValue = '';
  };
  window.onbeforeunload = null;
  BeforeUnloadEvent.prototype.preventDefault = () => {};
  addEventListener('beforeunload', clear);
  return () => {
    window.onbeforeunload ??= handler;
    Reflect.deleteProperty(BeforeUnloadEvent.prototype, 'preventDefault');
    removeEventListener('beforeunload', clear);
  };
}
