import { existsSync, readFileSync } from 'node:fs';
import { Browser, detectBrowserPlatform, install, resolveBuildId } from '@puppeteer/browsers';
import { run } from './run.js';

/** @typedef {import('../../src/cli/browsers').BrowserName} BrowserName */

/** @param {string} name */
const built = (name) => import(new URL(`../../dist/cli/${name}.js`, import.meta.url).href);

/** @type {typeof import('../../src/cli/browsers')} */
export const { BROWSERS, PATH_SETTINGS, hasDisplay } = await built('browsers');
/** @type {typeof import('../../src/cli/find-browser')} */
const { downloadCache, findBrowser } = await built('find-browser');

const DEBIAN_PACKAGES = { chrome: 'chromium', firefox: 'firefox-esr' };
const DOWNLOADS = { chrome: Browser.CHROME, firefox: Browser.FIREFOX };

/**
 * Those of the browsers that the command would not find.
 * @param {readonly BrowserName[]} names
 */
export async function missingBrowsers(names) {
  const paths = await Promise.all(names.map((name) => findBrowser(name).catch(giveUp)));
  return names.filter((_, index) => !paths[index]);
}

/** @param {readonly BrowserName[]} names */
export async function installMissingBrowsers(names) {
  const missing = await missingBrowsers(names);
  if (missing.length === 0) return;
  if (isRootOnDebian()) return installByApt(missing.map((name) => DEBIAN_PACKAGES[name]));
  for (const name of missing) {
    console.log(`Found no ${name}. Downloading it to ${downloadCache()}.`);
    await download(name).catch((error) =>
      giveUp(new Error(`The download failed: ${error.message}\nInstall ${name}, or set ${PATH_SETTINGS[name]}.`)),
    );
  }
}

// Not its derivatives: Ubuntu has no firefox-esr, and its chromium is a snap.
function isRootOnDebian() {
  if (process.getuid?.() !== 0 || !existsSync('/etc/os-release')) return false;
  return /^ID=debian$/m.test(readFileSync('/etc/os-release', 'utf8'));
}

/** @param {string[]} packages */
function installByApt(packages) {
  console.log(`Installing ${packages.join(', ')} and a font with apt, as no such browser was found.`);
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  run('apt-get', ['update', '-qq'], { env });
  run('apt-get', ['install', '-qq', '--no-install-recommends', 'fonts-liberation', ...packages], { env });
}

/** @param {BrowserName} name */
async function download(name) {
  const browser = DOWNLOADS[name];
  const platform = detectBrowserPlatform();
  if (!platform) throw new Error('there is no build for this platform');
  const buildId = await resolveBuildId(browser, platform, 'stable');
  await install({ browser, buildId, cacheDir: downloadCache(), downloadProgressCallback: 'default' });
}

/**
 * @param {Error} error
 * @returns {never}
 */
function giveUp(error) {
  console.error(error.message);
  process.exit(1);
}
