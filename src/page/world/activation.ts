import { fromWorld } from './channel';
import type { Trace } from './trace';
import { wrap } from './wrap';

/** Tells when the browser refuses an action's script something that needs a person's input, or grants it. */
export function tellActivation(trace: Trace): void {
  function tell(what: string, effect: string | undefined, isGranted: boolean): void {
    if (isGranted && effect) fromWorld.send({ type: 'effect', what: effect });
    if (!isGranted) fromWorld.send({ type: 'refused', what });
  }

  function followPromise<Owner extends object>(
    owner: Owner | undefined,
    key: string,
    what: string,
    effect?: string,
  ): void {
    if (!owner) return;
    wrap(owner as Record<string, () => unknown>, key, (call) => {
      const isActive = navigator.userActivation.isActive;
      const promise = call();
      if (!trace.isForAction || !(promise instanceof Promise)) return promise;
      const work = trace.schedule('request');
      const end = (isGranted: boolean) => {
        work.resume();
        // With a person's input at hand, a refusal has some other reason.
        if (isGranted || !isActive) tell(what, effect, isGranted);
        work.end();
      };
      return promise.then(
        (value) => {
          end(true);
          return value;
        },
        (error) => {
          end(false);
          throw error;
        },
      );
    });
  }

  const clipboard = globalThis.Clipboard?.prototype;
  for (const key of ['write', 'writeText']) followPromise(clipboard, key, 'the clipboard', 'copied to the clipboard');
  followPromise(Element.prototype, 'requestFullscreen', 'full screen', 'full screen');
  followPromise(Navigator.prototype, 'share', 'sharing');

  wrap(Document.prototype, 'execCommand', (call, [command]) => {
    const isDone = call();
    if (trace.isForAction && /^(?:copy|cut)$/i.test(String(command)))
      tell('the clipboard', 'copied to the clipboard', isDone === true);
    return isDone;
  });

  wrap(window, 'open', (call, [, target]) => {
    const isActive = navigator.userActivation.isActive;
    const opened = call();
    // With `noopener` there is no window to return even where one opens.
    const isElsewhere = !/^_(?:self|top|parent)$/.test(String(target));
    if (trace.isForAction && isElsewhere && !opened && !isActive) tell('a new window', undefined, false);
    else if (trace.isForAction && isElsewhere) fromWorld.send({ type: 'opening' });
    return opened;
  });
}
