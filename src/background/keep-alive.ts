import browser from 'webextension-polyfill';

/** Both browsers end a background after 30 s without an extension API call. An open stream does not count. */
const CALL_EVERY_MS = 20_000;

/** Keeps the background running while it has work. While it has a controller to dial, an alarm starts it again. */
export class KeepAlive {
  #timer: ReturnType<typeof setInterval> | undefined;
  #hasAlarm: boolean | undefined;

  set(hasWork: boolean, hasController: boolean): void {
    if (hasWork !== (this.#timer !== undefined)) {
      clearInterval(this.#timer);
      this.#timer = hasWork ? setInterval(() => browser.runtime.getPlatformInfo(), CALL_EVERY_MS) : undefined;
    }
    const needsAlarm = hasWork || hasController;
    if (needsAlarm === this.#hasAlarm) return;
    this.#hasAlarm = needsAlarm;
    void (needsAlarm ? browser.alarms.create('wake', { periodInMinutes: 0.5 }) : browser.alarms.clear('wake'));
  }
}
