// The archives for the two stores, and the source that Mozilla's review rebuilds the add-on from.
import { readFileSync, rmSync } from 'node:fs';
import { filesIn, writeArchive } from './lib/archive.js';

const FOLDER = 'dist/store';
/** Named one by one, so that nothing private that lies about in the checkout is ever uploaded. */
const SOURCE =
  /^(?:config|docs|entrypoints|public|scripts|src|LICENSE|(?:CHANGELOG|PRIVACY|README)\.md|(?:package|package-lock|tsconfig)\.json|wxt\.config\.ts)(?:\/[^./][^/]*)*$/;

const { name, version, engines } = JSON.parse(readFileSync('package.json', 'utf8'));
const howToBuild = `With Node ${engines.node} and its npm, in this folder:

  npm ci
  npm run build

dist/firefox then holds the add-on's files, and dist/firefox.xpi is the add-on.
`;

/** @type {Record<string, [string, Buffer | string][]>} */
const archives = {
  chrome: filesIn('dist/chrome'),
  firefox: filesIn('dist/firefox'),
  source: [['BUILD.txt', howToBuild], ...filesIn('.', (path) => SOURCE.test(path))],
};

rmSync(FOLDER, { recursive: true, force: true });
for (const [kind, files] of Object.entries(archives)) {
  const path = `${FOLDER}/${name}-${version}-${kind}.zip`;
  await writeArchive(path, files);
  console.log(path);
}
