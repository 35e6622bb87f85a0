// A person's own browser: the ordinary build, installed for good on a profile that outlasts a restart.
import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import puppeteer, { type Browser, type LaunchOptions, type Page } from 'puppeteer-core';
import { expect } from 'vitest';
import type { BrowserName } from '../../src/cli/browsers';
import { findBrowser } from '../../src/cli/find-browser';
import { fill, findPage, press, textOf } from './popup';

/** Firefox otherwise makes one up for each profile. */
const FIREFOX_HOST = '0b5e55ed-0000-4000-8000-000000000001';

export const buildOf = (name: BrowserName) => join(import.meta.dirname, '..', '..', 'dist', name);

type Extras = Pick<LaunchOptions, 'args' | 'extraPrefsFirefox' | 'acceptInsecureCerts' | 'ignoreDefaultArgs'>;

/** A headless browser that keeps all that it writes in `folder`, and downloads to its `downloads`. */
export async function launchOn(name: BrowserName, folder: string, extras: Extras = {}): Promise<Browser> {
  const chromeArgs = [
    '--window-size=1280,900',
    '--screen-info={2560x1800}',
    '--disable-component-update',
    '--disable-quic',
    ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
  ];
  const downloadPath = join(folder, 'downloads');
  return puppeteer.launch({
    ...extras,
    browser: name,
    executablePath: await findBrowser(name),
    userDataDir: join(folder, 'profile'),
    env: {
      ...process.env,
      TMPDIR: folder,
      XDG_CONFIG_HOME: folder,
      XDG_CACHE_HOME: folder,
      MOZ_REMOTE_ALLOW_SYSTEM_ACCESS: '1',
    },
    defaultViewport: null,
    networkEnabled: false,
    args: [...(name === 'chrome' ? chromeArgs : []), ...(extras.args ?? [])],
    extraPrefsFirefox: {
      'browser.download.folderList': 2,
      'browser.download.dir': downloadPath,
      ...extras.extraPrefsFirefox,
    },
    ...(name === 'chrome' && {
      pipe: true,
      enableExtensions: true,
      downloadBehavior: { policy: 'allow', downloadPath },
    }),
  });
}

async function launchWithExtension(name: BrowserName, folder: string, extras: Extras): Promise<Browser> {
  const build = buildOf(name);
  if (name === 'chrome')
    return launchOn(name, folder, { ...extras, args: [`--load-extension=${build}`, ...(extras.args ?? [])] });
  const { id } = JSON.parse(await readFile(join(build, 'manifest.json'), 'utf8')).browser_specific_settings.gecko;
  const extraPrefsFirefox = {
    'xpinstall.signatures.required': false,
    'extensions.webextensions.uuids': JSON.stringify({ [id]: FIREFOX_HOST }),
    ...extras.extraPrefsFirefox,
  };
  return launchOn(name, folder, { ...extras, extraPrefsFirefox });
}

/** As "Install Add-on From File" does. Firefox must be a kind that takes unsigned ones: ESR, Developer or Nightly. */
export async function installInFirefox(browser: Browser): Promise<void> {
  const { connection } = browser as unknown as {
    connection: { send(method: string, params: object): Promise<unknown> };
  };
  const extensionData = { type: 'archivePath', path: `${buildOf('firefox')}.xpi` };
  await connection.send('webExtension.install', { extensionData, 'moz:permanent': true });
}

export class OwnBrowser {
  private constructor(
    readonly name: BrowserName,
    readonly folder: string,
    private readonly extras: Extras,
    public browser: Browser,
  ) {}

  static async start(name: BrowserName, extras: Extras = {}): Promise<OwnBrowser> {
    const folder = await mkdtemp(join(tmpdir(), 'uiap-own-'));
    const browser = await launchWithExtension(name, folder, extras);
    if (name === 'firefox') await installInFirefox(browser);
    return new OwnBrowser(name, folder, extras, browser);
  }

  /** Quits as a person would, and starts on the same profile. The pages from before are gone. */
  async restart(): Promise<void> {
    await this.browser.close();
    this.browser = await launchWithExtension(this.name, this.folder, this.extras);
  }

  /** Loads a web page in a new tab, which becomes the active one. */
  async visit(url: string): Promise<Page> {
    const page = await this.#newTab();
    await page.goto(url);
    await page.bringToFront();
    return page;
  }

  /** Opens one of the extension's pages, such as `options.html#sites`, in a new tab. */
  async open(path: string): Promise<Page> {
    const page = await this.#newTab();
    // Firefox does not tell Puppeteer that an extension's page has loaded.
    page.goto(`${await this.#origin()}/${path}`).catch(() => {});
    await expect.poll(() => page.evaluate(`Boolean(document.querySelector('main'))`), { timeout: 15_000 }).toBe(true);
    return page;
  }

  /** Opens the popup as a window of its own, as a click on a notification does. */
  async openPopup(): Promise<Page> {
    const opener = await this.open('options.html');
    await opener.evaluate(`chrome.windows.create({ type: 'popup', url: '/popup.html', width: 420, height: 660 })`);
    const popup = await findPage(this.browser, 'popup.html');
    await opener.close();
    return popup;
  }

  async close(): Promise<void> {
    await this.browser.close();
    await rm(this.folder, { recursive: true, force: true, maxRetries: 10 });
  }

  /** Firefox opens it in the window that is in front, even if that is the popup's. */
  async #newTab(): Promise<Page> {
    await (await this.browser.pages())[0]?.bringToFront();
    return this.browser.newPage();
  }

  async #origin(): Promise<string> {
    if (this.name === 'firefox') return `moz-extension://${FIREFOX_HOST}`;
    const worker = await this.browser.waitForTarget((target) => target.url().endsWith('/background.js'));
    return worker.url().replace('/background.js', '');
  }
}

/** Types a code and an address into the pairing form of any of the pages, and sends them. */
export async function typeCode(page: Page, code: string, address: string): Promise<void> {
  await fill(page, 'Pairing code', code);
  await fill(page, 'Relay address (optional)', address);
  await press(page, 'Pair');
}

/** Pairs through the popup, and waits for the link. */
export async function pair(popup: Page, { code, address }: { code: string; address: string }): Promise<void> {
  await typeCode(popup, code, address);
  await expect.poll(() => textOf(popup), { timeout: 15_000 }).toContain('Connected');
}
