import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import puppeteer, { type Browser, type LaunchOptions } from 'puppeteer-core';
import type { BrowserName } from './browsers';

const WINDOW = { width: 1280, height: 900 };
/** With about:blank the address bar takes the focus, and the page that follows never gets it. */
const FIRST_PAGE = 'data:text/html,';
/** A headless browser otherwise claims to have no mouse, and pages then drop their hover styles. */
const MOUSE = {
  chrome: '--blink-settings=primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4',
  firefox: { 'ui.primaryPointerCapabilities': 6, 'ui.allPointerCapabilities': 6 },
};

export interface BrowserOptions {
  name: BrowserName;
  executablePath: string;
  headless: boolean;
  attach: boolean;
  /** Gets the profile, and what the browser would leave in the temporary and home folders. */
  folder: string;
  downloadDir: string | undefined;
  /** Kills the browser, which is all the farewell that a throwaway profile needs. */
  signal: AbortSignal;
}

/** Starts a browser that treats pages as a person's does. Puppeteer is there to install the extension. */
export async function launchBrowser(options: BrowserOptions): Promise<Browser> {
  const { name, executablePath, headless, folder, signal, downloadDir } = options;
  const userDataDir = join(folder, 'profile');
  if (downloadDir && name === 'chrome') {
    await mkdir(join(userDataDir, 'Default'), { recursive: true });
    await writeFile(
      join(userDataDir, 'Default', 'Preferences'),
      JSON.stringify({ download: { default_directory: downloadDir } }),
    );
  }
  const browser = await puppeteer.launch({
    browser: name,
    executablePath,
    headless,
    signal,
    userDataDir,
    env: { ...process.env, TMPDIR: folder, XDG_CONFIG_HOME: folder, XDG_CACHE_HOME: folder },
    defaultViewport: null,
    networkEnabled: false,
    issuesEnabled: false,
    handleSIGINT: false,
    handleSIGTERM: false,
    handleSIGHUP: false,
    ...(name === 'chrome' ? chromeOptions(options) : firefoxOptions(options)),
  });
  if (name === 'chrome' && !options.attach) {
    // Puppeteer has each new window wait for it, and never comes to one that it is told to ignore.
    const session = await browser.target().createCDPSession();
    await session
      .connection()
      ?.send('Target.setAutoAttach', { autoAttach: false, waitForDebuggerOnStart: false, flatten: true });
  }
  return browser;
}

function chromeOptions({ attach, headless }: BrowserOptions): LaunchOptions {
  return {
    pipe: true,
    enableExtensions: true,
    waitForInitialPage: attach,
    // Attached, Puppeteer pauses each new frame and worker until it has seen it.
    targetFilter: (target) => attach || target.type() === 'browser',
    ignoreDefaultArgs: [
      '--disable-background-timer-throttling',
      '--disable-backgrounding-occluded-windows',
      '--disable-renderer-backgrounding',
      '--disable-ipc-flooding-protection',
      '--disable-popup-blocking',
      '--hide-scrollbars',
    ],
    args: [
      `--window-size=${WINDOW.width},${WINDOW.height}`,
      `--screen-info={${WINDOW.width * 2}x${WINDOW.height * 2}}`,
      '--disable-component-update',
      '--disable-quic',
      '--enable-features=WebMCP',
      '--no-default-browser-check',
      FIRST_PAGE,
      ...(headless ? [MOUSE.chrome] : []),
      // Chromium refuses to start its sandbox as root.
      ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
    ],
  };
}

function firefoxOptions({ headless, downloadDir }: BrowserOptions): LaunchOptions {
  return {
    args: [`--width=${WINDOW.width}`, `--height=${WINDOW.height}`, FIRST_PAGE],
    extraPrefsFirefox: {
      'dom.disable_open_during_load': true,
      ...(headless && MOUSE.firefox),
      ...(downloadDir && { 'browser.download.folderList': 2, 'browser.download.dir': downloadDir }),
    },
  };
}
