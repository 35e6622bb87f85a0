import { type ContentToWorld, FROM_WORLD, TO_WORLD, type WorldToContent } from '../../messaging/world';

/** One direction of the talk between the two worlds. It is synchronous, and only strings cross in Firefox. */
function channel<Message>(name: string) {
  const { stringify, parse } = JSON;
  return {
    send(message: Message): void {
      window.dispatchEvent(new CustomEvent(name, { detail: stringify(message) }));
    },
    listen(listener: (message: Message) => void, signal?: AbortSignal): void {
      window.addEventListener(name, (event) => listener(parse((event as CustomEvent<string>).detail)), { signal });
    },
  };
}

export const toWorld = channel<ContentToWorld>(TO_WORLD);
export const fromWorld = channel<WorldToContent>(FROM_WORLD);
