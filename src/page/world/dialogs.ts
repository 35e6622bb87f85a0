import type { DialogAnswer } from '../../protocol/catalogue';
import { fromWorld } from './channel';
import { wrap } from './wrap';

/** A native dialog would freeze the page and us with it, so during an action it is answered unseen. */
export function answerDialogs(isActing: () => boolean, takeAnswer: () => DialogAnswer | undefined): void {
  for (const type of ['alert', 'confirm', 'prompt'] as const) {
    wrap(window, type, (call, [message = '', suggestion = '']) => {
      if (!isActing()) return call();
      const answer = type === 'alert' ? undefined : takeAnswer();
      fromWorld.send({ type: 'dialog', dialog: { type, message: String(message) }, answered: answer !== undefined });
      if (type === 'confirm') return answer?.accept ?? false;
      if (type === 'prompt') return answer?.accept ? (answer.text ?? String(suggestion)) : null;
      return undefined;
    });
  }
}
