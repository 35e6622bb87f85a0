import { type Browser, browser } from 'wxt/browser';
import { POPUP_PORT } from '../../src/messaging/popup';
import { mountPopup } from '../../src/ui/mount';

// WXT leaves `getMessage` to types that it generates; the popup checks its keys against the messages itself.
const i18n = browser.i18n as unknown as typeof Browser.i18n;

mountPopup(document.body, {
  connect: () => browser.runtime.connect({ name: POPUP_PORT }),
  translate: (key, substitutions) => i18n.getMessage(key, substitutions),
});
