import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import { ARRIVAL_MARK } from '../src/messaging/world';

export default defineUnlistedScript({
  globalName: false,
  main: () => void Object.defineProperty(window, Symbol.for(ARRIVAL_MARK), {}),
});
