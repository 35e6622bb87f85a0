import type { ActionId } from '../../protocol/catalogue';
import { activate } from './activate';
import { choose } from './choose';
import { close } from './close';
import { drag } from './drag';
import { clearText, enterText } from './enter-text';
import { collapse, expand } from './expand';
import { focus } from './focus';
import { followLink } from './follow-link';
import { highlight } from './highlight';
import { hover } from './hover';
import { invoke } from './invoke';
import { open } from './open';
import { NOTHING_TO_DO, type PageAction } from './plan';
import { pressKey } from './press-key';
import { read } from './read';
import { scroll, scrollIntoView } from './scroll';
import { setValue } from './set-value';
import { submit } from './submit';
import { toggle } from './toggle';
import { upload } from './upload';

/** The actions that happen in a document. The rest concern the tab, and are the runtime's. */
export const pageActions: { [Id in ActionId]?: PageAction<Id> } = {
  'ui.read': read,
  'ui.focus': focus,
  'ui.highlight': highlight,
  'ui.activate': activate,
  'ui.enterText': enterText,
  'ui.clearText': clearText,
  'ui.setValue': setValue,
  'ui.choose': choose,
  'ui.toggle': toggle,
  'ui.expand': expand,
  'ui.collapse': collapse,
  'ui.open': open,
  'ui.close': close,
  'ui.scrollIntoView': scrollIntoView,
  'ui.scroll': scroll,
  'ui.submit': submit,
  'nav.navigate': followLink,
  'app.invoke': invoke,
  'x.pressKey': pressKey,
  'x.hover': hover,
  'x.drag': drag,
  'x.upload': upload,
  'x.wait': () => NOTHING_TO_DO,
};
