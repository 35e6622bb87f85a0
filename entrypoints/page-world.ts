import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import { installHooks } from '../src/page/world/hooks';

export default defineUnlistedScript({ globalName: false, main: installHooks });
