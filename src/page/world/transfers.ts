import { type FilePayload, TRANSFER, type Transfer } from '../../messaging/world';
import { fromWorld } from './channel';
import { transferOf } from './files';

/** One that a script makes ignores the effects that are set on it, so it gets plain properties for them. */
function newDragData(files: FilePayload[] = []): DataTransfer {
  return Object.defineProperties(transferOf(files), {
    dropEffect: { value: 'none', writable: true },
    effectAllowed: { value: 'uninitialized', writable: true },
  });
}

function effectFor({ effectAllowed }: DataTransfer): DataTransfer['dropEffect'] {
  if (/move|uninitialized|all/i.test(effectAllowed)) return 'move';
  return effectAllowed === 'none' ? 'none' : effectAllowed === 'link' ? 'link' : 'copy';
}

/** Fires the events that carry data. Firefox would hide a content script's data from the page. */
export function relayTransfers(): void {
  let dragged: DataTransfer | undefined;

  function drag(target: EventTarget, type: string, init: MouseEventInit, files?: FilePayload[]): boolean {
    if (!dragged || files || type === 'dragstart') dragged = newDragData(files);
    const data = dragged;
    const isOffer = type === 'dragenter' || type === 'dragover';
    if (isOffer) data.dropEffect = effectFor(data);
    const event = new DragEvent(type, { ...init, view: window });
    const isTaken = !target.dispatchEvent(Object.defineProperty(event, 'dataTransfer', { value: data }));
    if (isOffer && !isTaken) data.dropEffect = 'none';
    if (type === 'dragend') dragged = undefined;
    return isTaken && !(isOffer && data.dropEffect === 'none');
  }

  addEventListener(
    TRANSFER,
    (request) => {
      const [target = document] = request.composedPath();
      const { type, init, text, files }: Transfer = JSON.parse((request as CustomEvent<string>).detail);
      if (type !== 'copy' && type !== 'paste')
        return fromWorld.send({ type: 'transferred', isTaken: drag(target, type, init, files) });
      const data = new DataTransfer();
      if (text !== undefined) data.setData('text/plain', text);
      const event = Object.defineProperty(new ClipboardEvent(type, init), 'clipboardData', { value: data });
      const isTaken = !target.dispatchEvent(event);
      fromWorld.send({ type: 'transferred', isTaken, text: type === 'copy' ? data.getData('text/plain') : undefined });
    },
    true,
  );
}
