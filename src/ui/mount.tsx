import { render } from 'preact';
import type { BackgroundToPopup } from '../messaging/popup';
import { followBackground, type Port } from './connection';
import { type Translate, Translation } from './i18n';
import { Popup } from './Popup';

export function mountPopup(root: HTMLElement, { connect, translate }: { connect: () => Port; translate: Translate }) {
  // The language of the messages, which is not the browser's where we have none in that.
  root.ownerDocument.documentElement.lang = translate('language');

  function show(state: BackgroundToPopup | undefined): void {
    render(
      <Translation.Provider value={translate}>
        <Popup state={state} send={(message) => send(message)} />
      </Translation.Provider>,
      root,
    );
  }

  show(undefined);
  const send = followBackground(connect, show);
}
