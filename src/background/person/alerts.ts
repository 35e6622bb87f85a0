import browser from 'webextension-polyfill';
import type { Prompt } from '../../messaging/popup';
import { siteOf } from '../../protocol/url';
import { words } from './words';

const BADGE = { waiting: '#b45309', sharing: '#2563eb' };
const POPUP = { width: 400, height: 640 };

/** Calls the person to what waits for them: a badge on the toolbar, and a notification. */
export class Alerts {
  readonly #notified = new Set<string>();
  #badge: string | undefined;

  constructor() {
    // The prompts of an earlier background have ended with it.
    void browser.notifications.getAll().then((all) => {
      for (const id of Object.keys(all)) if (!this.#notified.has(id)) void browser.notifications.clear(id);
    });
  }

  show(prompts: Prompt[], isSharing: boolean, isPopupOpen: boolean): void {
    this.#showBadge(prompts.length > 0 ? String(prompts.length) : isSharing ? 'on' : '');
    for (const id of this.#notified) {
      if (prompts.some((prompt) => prompt.id === id)) continue;
      this.#notified.delete(id);
      void browser.notifications.clear(id);
    }
    if (!isPopupOpen) for (const prompt of prompts) if (!this.#notified.has(prompt.id)) this.#notify(prompt);
  }

  #notify(prompt: Prompt): void {
    const isConfirmation = prompt.kind === 'confirmation';
    if (isConfirmation && prompt.request.grantor === 'controller') return;
    this.#notified.add(prompt.id);
    const origin = isConfirmation ? prompt.request.preview.origin : prompt.origin;
    browser.notifications
      .create(prompt.id, {
        type: 'basic',
        iconUrl: browser.runtime.getURL('/icon/96.png'),
        title: words(isConfirmation ? 'notifyApprovalTitle' : 'notifyHandoffTitle'),
        message: words('notifyMessage', siteOf(origin) ?? ''),
      })
      // One that was answered before it showed has missed its clearing.
      .then((id) => this.#notified.has(id) || browser.notifications.clear(id))
      .catch((error) => console.error('Could not notify', error));
  }

  #showBadge(text: string): void {
    if (text === this.#badge) return;
    this.#badge = text;
    const isWaiting = text !== '' && text !== 'on';
    void browser.action.setBadgeText({ text });
    void browser.action.setBadgeBackgroundColor({ color: isWaiting ? BADGE.waiting : BADGE.sharing });
    void browser.action.setTitle({ title: words(isWaiting ? 'toolbarWaiting' : 'toolbarIdle') });
  }
}

/** The toolbar's popup cannot open in a window that is behind the terminal, so it comes as a window of its own. */
export async function openPopupWindow(openWindowId: number | undefined): Promise<void> {
  if (openWindowId !== undefined) return void (await browser.windows.update(openWindowId, { focused: true }));
  const { id = 0 } = await browser.windows.create({
    type: 'popup',
    url: browser.runtime.getURL('/popup.html'),
    ...POPUP,
  });
  // A Chrome that was started with a window size gives that to every new window.
  await browser.windows.update(id, POPUP);
}
