import { type ComponentChild, render } from 'preact';
import browser from 'webextension-polyfill';
import { type BridgeState, POPUP_PORT } from '../messaging/popup';
import { BridgeContext } from './bridge';
import { followBackground, whileAway } from './connection';
import { type MessageKey, t } from './i18n';
import { Announcer } from './parts/Announcer';
import { keepFocus } from './parts/keep-focus';
import { Notice } from './parts/Notice';

/** The browser stops an idle background, and it is back well within this. */
const PATIENCE_MS = 1500;

/** Shows one of the extension's pages, and keeps it true to the background's state. */
export function mount(Page: () => ComponentChild, title: MessageKey): void {
  // The language of the messages, which is not the browser's where we have none in that.
  document.documentElement.lang = t('language');
  document.title = t(title);
  keepFocus(document.body);

  let state: BridgeState | undefined;
  let overdue: ReturnType<typeof setTimeout> | undefined;

  function show(isOverdue: boolean): void {
    render(
      <>
        {isOverdue && <Away />}
        <div hidden={isOverdue}>
          {state && (
            <BridgeContext.Provider value={{ state, send }}>
              <Page />
            </BridgeContext.Provider>
          )}
        </div>
        <Announcer />
      </>,
      document.body,
    );
  }

  function take(fresh: BridgeState | undefined): void {
    if (fresh) {
      clearTimeout(overdue);
      overdue = undefined;
    } else if (overdue !== undefined) return;
    else overdue = setTimeout(show, PATIENCE_MS, true);
    state = fresh ?? (state && whileAway(state));
    show(false);
  }

  take(undefined);
  const send = followBackground(() => browser.runtime.connect({ name: POPUP_PORT }), take);
}

function Away() {
  return (
    <main class="away">
      <h1>{t('name')}</h1>
      <Notice tone="warning" isAlert>
        <p>{t('backgroundAway')}</p>
      </Notice>
    </main>
  );
}
