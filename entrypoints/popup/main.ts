import { browser } from 'wxt/browser';
import { POPUP_PORT } from '../../src/messaging/popup';
import { mountPopup } from '../../src/ui/mount';

mountPopup(document.body, {
  connect: () => browser.runtime.connect({ name: POPUP_PORT }),
  translate: (key, substitutions) => browser.i18n.getMessage(key, substitutions),
});
