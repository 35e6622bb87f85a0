import browser from 'webextension-polyfill';

/** Both browsers end a background after 30 s without an extension API call. An open stream does not count. */
const CALL_EVERY_MS = 20_000;

/** Keeps the background running while a tab is shared. Should it die all the same, an alarm starts it again. */
export class KeepAlive {
  #timer: ReturnType<typeof setInterval> | undefined;

  set(isNeeded: boolean): void {
    if (isNeeded === (this.#timer !== undefined)) return;
    clearInterval(this.#timer);
    this.#timer = isNeeded ? setInterval(() => browser.runtime.getPlatformInfo(), CALL_EVERY_MS) : undefined;
    void (isNeeded ? browser.alarms.create('wake', { periodInMinutes: 0.5 }) : browser.alarms.clear('wake'));
  }
}
