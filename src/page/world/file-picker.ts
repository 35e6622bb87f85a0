import type { FilePayload } from '../../messaging/world';
import { afterTask } from '../dom/tasks';
import { fromWorld } from './channel';
import { transferOf } from './files';
import type { Trace } from './trace';
import { wrap } from './wrap';

/** Stands in for the browser's file picker during an action: with the files of `x.upload`, or by saying that it was asked for. */
export function answerFilePickers(
  trace: Trace,
  isActing: () => boolean,
  takeFiles: () => FilePayload[] | undefined,
): void {
  function pick(isMultiple: boolean): FileList | undefined {
    const files = takeFiles();
    const fits = files !== undefined && (isMultiple || files.length === 1);
    fromWorld.send({ type: 'picker', answered: fits });
    return fits ? transferOf(files).files : undefined;
  }

  /** Returns whether the target was a file input, which then must not open its picker. */
  function answer(target: unknown): boolean {
    if (!(target instanceof HTMLInputElement) || target.type !== 'file' || !isActing()) return false;
    const files = pick(target.multiple);
    const work = trace.schedule('task');
    afterTask(() => {
      work.resume();
      work.end();
      if (!files) return;
      target.files = files;
      for (const type of ['input', 'change'])
        target.dispatchEvent(new Event(type, { bubbles: true, composed: type === 'input' }));
    });
    return true;
  }

  // An input that a script has just made is in no document, so its click reaches no listener of ours.
  wrap(HTMLElement.prototype, 'click', (call, _args, self) => (!self.isConnected && answer(self) ? undefined : call()));
  wrap(HTMLInputElement.prototype, 'showPicker', (call, _args, self) => (answer(self) ? undefined : call()));
  addEventListener('click', (event) => answer(event.composedPath()[0]) && event.preventDefault(), true);

  wrap(window as unknown as { showOpenFilePicker(): unknown }, 'showOpenFilePicker', (call, [options]) => {
    if (!isActing()) return call();
    const files = pick(Boolean((options as { multiple?: boolean })?.multiple));
    if (!files) return Promise.reject(new DOMException('No file was chosen.', 'AbortError'));
    return Promise.resolve([...files].map((file) => ({ kind: 'file', name: file.name, getFile: async () => file })));
  });
}
