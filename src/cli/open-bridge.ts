import { once } from 'node:events';
import { cp, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import type { Browser } from 'puppeteer-core';
import { whoListens } from '../home/identity';
import { builtPath } from '../home/package-files';
import { UserError } from '../home/user-error';
import { LAUNCH_FILE, type LaunchConfig } from '../protocol/launch';
import { messageOf } from '../protocol/problem';
import { collapse } from '../protocol/text';
import { typedSite, webUrl } from '../protocol/url';
import { type Relay, startRelay } from '../relay/relay';
import { type BrowserName, hasDisplay, PATH_SETTINGS } from './browsers';
import { checkedBuild } from './builds';
import { findBrowser } from './find-browser';
import { launchBrowser } from './launch-browser';
import { makeThrowaway, type Throwaway } from './throwaway';

const SHARE_TIMEOUT_MS = 45_000;

export interface OpenOptions {
  url: string;
  browser?: BrowserName;
  browserPath?: string;
  headless?: boolean;
  /** By default a free one. */
  port?: number;
  approvals?: LaunchConfig['approvals'];
  allowSites?: readonly string[];
  /** By default, the browser's usual folder. */
  downloadDir?: string;
  /** Opens the popup as a window. By default, unless headless. */
  popup?: boolean;
  /** Lets Puppeteer see Chrome's pages and workers, at some cost to their speed. It always sees Firefox's. */
  attach?: boolean;
  /** The built extension. By default, this package's. */
  extensionDir?: string;
  shareTimeoutMs?: number;
  /** Closes the bridge, also while it is starting. */
  signal?: AbortSignal;
}

export interface Bridge {
  baseUrl: string;
  token: string;
  browser: Browser;
  /** Resolves when everything is gone, after `close` or because the browser was closed. */
  closed: Promise<void>;
  close(): Promise<void>;
}

/** Starts a relay and a browser on a throwaway profile, and resolves once an agent can work in the tab. */
export async function openBridge(options: OpenOptions): Promise<Bridge> {
  const { browser: name = 'chrome', headless = false, attach = false, approvals = 'user', popup = !headless } = options;
  const downloadDir = options.downloadDir && resolve(options.downloadDir);
  const url = checkedUrl(options.url);
  const sites = (options.allowSites ?? []).map(checkedSite);
  const build = checkedBuild(options.extensionDir ?? builtPath(name));
  const executablePath = await requireBrowser(name, options.browserPath);
  if (!headless && !hasDisplay()) throw new UserError('There is no display to show a browser on. Add --headless.');

  const relay = await listen(options.port ?? 0, name);
  const ending = new AbortController();
  const signal = options.signal ? AbortSignal.any([ending.signal, options.signal]) : ending.signal;
  const ended = signal.aborted ? Promise.resolve() : once(signal, 'abort');
  let throwaway: Throwaway | undefined;
  let exited: Promise<unknown> | undefined;

  async function cleanUp(): Promise<void> {
    ending.abort();
    await Promise.all([relay.close(), exited]);
    await throwaway?.remove();
  }

  try {
    throwaway = await makeThrowaway();
    const { folder } = throwaway;
    const extension = join(folder, 'extension');
    const config: LaunchConfig = { baseUrl: relay.baseUrl, token: relay.linkToken, url, sites, approvals, popup };
    await cp(build, extension, { recursive: true });
    await writeFile(join(extension, LAUNCH_FILE), JSON.stringify(config));

    const browser = await launchBrowser({ name, executablePath, headless, attach, folder, signal, downloadDir }).catch(
      (error) => {
        throw new UserError(`${executablePath} did not start: ${oneLine(error)}`);
      },
    );
    exited = exitOf(browser).then(() => ending.abort());
    await browser.installExtension(extension).catch((error) => {
      throw new UserError(`${executablePath} did not take the extension; it may need an update: ${oneLine(error)}`);
    });

    const overdue = once(AbortSignal.timeout(options.shareTimeoutMs ?? SHARE_TIMEOUT_MS), 'abort');
    const isShared = await Promise.race([relay.shared.then(() => true), overdue.then(() => false), ended]);
    if (signal.aborted) throw new UserError('The browser closed before the page was shared.');
    if (!isShared) throw new UserError(`${url} was not shared. Check that it loads and that extensions may enter it.`);

    const closed = ended.then(cleanUp);
    const close = () => {
      ending.abort();
      return closed;
    };
    return { baseUrl: relay.baseUrl, token: relay.token, browser, closed, close };
  } catch (error) {
    await cleanUp();
    throw error;
  }
}

function checkedUrl(typed: string): string {
  const url = webUrl(typed);
  if (!url) throw new UserError(`"${typed}" is not an http or https address. Try one like https://example.com.`);
  return url.href;
}

function checkedSite(typed: string): string {
  const site = typedSite(typed);
  if (!site) throw new UserError(`--allow-site: "${typed}" is not a site. Name one like example.com.`);
  return site;
}

async function requireBrowser(name: BrowserName, chosenPath: string | undefined): Promise<string> {
  const path = await findBrowser(name, chosenPath);
  if (path) return path;
  throw new UserError(`Found no ${name}. Install it, or name it with --browser-path or ${PATH_SETTINGS[name]}.`);
}

function listen(port: number, browserName: string): Promise<Relay> {
  return startRelay({ port, browserName }).catch(async ({ code }: NodeJS.ErrnoException) => {
    const isRelay = code === 'EADDRINUSE' && (await whoListens(port, '')) === 'other_relay';
    const taken = `is taken by ${isRelay ? 'a UIAP Bridge relay' : 'another program'}`;
    const reason = code === 'EADDRINUSE' ? taken : `cannot be used (${code})`;
    throw new UserError(`Port ${port} ${reason}. Choose another with --port, or --port 0 for a free one.`);
  });
}

async function exitOf(browser: Browser): Promise<void> {
  const child = browser.process();
  if (child?.exitCode === null && child.signalCode === null) await once(child, 'exit');
}

function oneLine(error: unknown): string {
  return collapse(messageOf(error)).slice(0, 300);
}
