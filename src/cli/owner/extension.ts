import { printable } from '../../home/browser-names';
import { builtPath } from '../../home/package-files';
import { UserError } from '../../home/user-error';
import { BROWSERS, type BrowserName } from '../browsers';
import { checkedBuild } from '../builds';
import { type JsonFlag, print } from './flags';

const CHROME_KIN = ['chromium', 'edge', 'brave'];

const STEPS: Record<BrowserName, (folder: string) => string> = {
  chrome: (folder) => `Chrome or Chromium
  1. Open chrome://extensions and turn on "Developer mode".
  2. Press "Load unpacked" and choose this folder:
       ${folder}
  It stays installed while that folder stays where it is.`,
  firefox: (folder) => `Firefox 142 or later
  1. Open about:debugging#/runtime/this-firefox.
  2. Press "Load Temporary Add-on" and choose manifest.json in this folder:
       ${folder}
  Firefox removes a temporary add-on when it closes. Ordinary Firefox keeps only add-ons that Mozilla
  has signed, and this one is not signed. Firefox ESR, Developer Edition and Nightly can keep it: set
  xpinstall.signatures.required to false in about:config, then in about:addons choose
  "Install Add-on From File" and this file:
       ${builtPath('firefox.xpi')}`,
};

export function extension(typed: string | undefined, flags: JsonFlag): void {
  const names = typed === undefined ? BROWSERS : [browserOf(typed)];
  const folderOf = (name: BrowserName) => checkedBuild(builtPath(name));
  const parts = [
    'UIAP Bridge is in no store yet, so your browser loads it from this package.',
    ...names.map((name) => STEPS[name](folderOf(name))),
    'Then run "uiap-bridge pair", and type its code into the extension\'s popup.',
  ];
  print(flags, Object.fromEntries(names.map((name) => [name, folderOf(name)])), parts.join('\n\n'));
}

function browserOf(typed: string): BrowserName {
  const text = typed.trim().toLowerCase();
  const name = CHROME_KIN.includes(text) ? 'chrome' : BROWSERS.find((each) => each === text);
  if (name) return name;
  throw new UserError(`There is no extension for "${printable(typed)}". Choose ${BROWSERS.join(' or ')}.`);
}
