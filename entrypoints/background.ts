import { defineBackground } from 'wxt/utils/define-background';
import { Bridge } from '../src/background/bridge';
import { routeBrowserEvents } from '../src/background/events';

export default defineBackground(() => routeBrowserEvents(Bridge.start()));
