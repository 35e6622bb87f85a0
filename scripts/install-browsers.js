import { BROWSERS, installMissingBrowsers } from './lib/browsers.js';

const chosen = process.env.UIAP_TEST_BROWSER;

await installMissingBrowsers(BROWSERS.filter((name) => !chosen || name === chosen));
