import { INTERNALS } from '../../messaging/world';
import { fromWorld } from '../world/channel';

type Aria = Record<string, string | null>;

/** Asking is slow, and the elements of one tag either all have internals or none do. */
const plainTags = new Set<string>();
let answer: Aria | undefined;
let isListening = false;

function internalsOf(element: Element): Aria | undefined {
  const tag = element.localName;
  if (!tag.includes('-') || plainTags.has(tag) || !element.isConnected) return undefined;
  if (!isListening) {
    fromWorld.listen((message) => {
      if (message.type === 'internals') answer = message.aria;
    });
    isListening = true;
  }
  answer = undefined;
  element.dispatchEvent(new Event(INTERNALS, { composed: true }));
  if (!answer && element.matches(':defined')) plainTags.add(tag);
  return answer;
}

/** An ARIA attribute, or what a custom element's internals say in its stead. */
export function ariaOf(element: Element, attribute: string): string | null {
  const value = element.getAttribute(attribute) ?? internalsOf(element)?.[attribute];
  return typeof value === 'string' ? value : null;
}
