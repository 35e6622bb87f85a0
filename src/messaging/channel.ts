/** The window, also in a Firefox content script, whose `globalThis` is another object. */
declare const window: EventTarget;

/** One direction of a talk between a content script and the page's world. It is synchronous, and only strings cross in Firefox. */
export function channel<Message>(name: string) {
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
