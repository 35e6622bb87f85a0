import { TRANSFER, type Transfer } from '../../messaging/world';
import { fromWorld } from '../world/channel';

/** Has the page's world fire a drag, copy or paste event. The person's clipboard is never involved. */
export function transfer(
  target: Element,
  type: string,
  more: Partial<Transfer> = {},
): { isTaken: boolean; text: string } {
  const answer = { isTaken: false, text: '' };
  const heard = new AbortController();
  fromWorld.listen((message) => {
    if (message.type === 'transferred')
      Object.assign(answer, { isTaken: message.isTaken, text: String(message.text ?? '') });
  }, heard.signal);
  const init = { bubbles: true, cancelable: true, composed: true, ...more.init };
  target.dispatchEvent(new CustomEvent(TRANSFER, { composed: true, detail: JSON.stringify({ ...more, type, init }) }));
  heard.abort();
  return answer;
}
