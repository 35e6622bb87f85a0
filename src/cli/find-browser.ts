import { accessSync, constants, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join, resolve } from 'node:path';
import { UserError } from '../home/user-error';
import { type BrowserName, PATH_SETTINGS } from './browsers';

const PLACES = {
  chrome: {
    commands: ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome'],
    linux: ['/usr/bin/chromium', '/usr/bin/chromium-browser', '/opt/google/chrome/chrome'],
    macOs: ['Google Chrome.app/Contents/MacOS/Google Chrome', 'Chromium.app/Contents/MacOS/Chromium'],
    windows: ['Google/Chrome/Application/chrome.exe', 'Chromium/Application/chrome.exe'],
  },
  firefox: {
    commands: ['firefox', 'firefox-esr'],
    linux: ['/usr/bin/firefox', '/usr/bin/firefox-esr', '/opt/firefox/firefox'],
    macOs: ['Firefox.app/Contents/MacOS/firefox'],
    windows: ['Mozilla Firefox/firefox.exe'],
  },
};

/** Where Puppeteer's downloader keeps browsers. */
export function downloadCache(): string {
  return process.env.PUPPETEER_CACHE_DIR || join(homedir(), '.cache', 'puppeteer');
}

/** The browser's executable: the one that is set, else on the PATH, in a usual place or in Puppeteer's cache. */
export async function findBrowser(name: BrowserName, chosenPath?: string): Promise<string | undefined> {
  const setting = chosenPath ?? process.env[PATH_SETTINGS[name]];
  if (setting) {
    const path = [resolve(setting), ...onPath([setting])].find(isExecutable);
    if (path) return path;
    const source = chosenPath ? '--browser-path' : PATH_SETTINGS[name];
    throw new UserError(`${source} names "${setting}", which is not an executable file.`);
  }
  const installed = [...onPath(PLACES[name].commands), ...usualPlaces(name)].find(isExecutable);
  return installed ?? (await downloaded(name)).find(isExecutable);
}

function onPath(commands: string[]): string[] {
  const suffix = process.platform === 'win32' ? '.exe' : '';
  const files = commands.map((command) => command + suffix);
  return within(process.env.PATH?.split(delimiter) ?? [], files);
}

function usualPlaces(name: BrowserName): string[] {
  const { platform, env } = process;
  const { linux, macOs, windows } = PLACES[name];
  if (platform === 'darwin') return within(['/Applications', join(homedir(), 'Applications')], macOs);
  if (platform === 'win32') return within([env.PROGRAMFILES, env['PROGRAMFILES(X86)'], env.LOCALAPPDATA], windows);
  return linux;
}

/** Newest first. */
async function downloaded(name: BrowserName): Promise<string[]> {
  const { getInstalledBrowsers } = await import('@puppeteer/browsers');
  return (await getInstalledBrowsers({ cacheDir: downloadCache() }))
    .filter(({ browser }) => browser === name)
    .sort((a, b) => b.buildId.localeCompare(a.buildId, 'en', { numeric: true }))
    .map(({ executablePath }) => executablePath);
}

function within(folders: (string | undefined)[], files: string[]): string[] {
  return files.flatMap((file) => folders.flatMap((folder) => (folder ? join(folder, file) : [])));
}

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
