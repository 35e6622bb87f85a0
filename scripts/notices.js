// Puts our licence, and those of the packages that a build contains, into that build.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const IN_EXTENSION = ['ivya', 'preact', 'tabbable', 'tldts', 'tldts-core', 'webextension-polyfill', 'wxt', 'zod'];
const IN_COMMAND = ['env-paths', 'is-safe-filename', 'json5'];
const IN_BOTH = ['eventsource-parser'];

/** @param {string} name */
function noticeOf(name) {
  const folder = join('node_modules', name);
  const { version, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const texts = readdirSync(folder)
    .filter((file) => /^(?:licen[cs]e|notice)/i.test(file))
    .map((file) => readFileSync(join(folder, file), 'utf8').trim());
  return [`${name} ${version} (${license}). Its source is the npm package of that name.`, ...texts].join('\n\n');
}

const [build = ''] = process.argv.slice(2);
const packages = [...(build === 'cli' ? IN_COMMAND : IN_EXTENSION), ...IN_BOTH];
const notices = [`UIAP Bridge\n\n${readFileSync('LICENSE', 'utf8').trim()}`, ...packages.map(noticeOf)];
writeFileSync(join('dist', build, 'NOTICES.txt'), `${notices.join(`\n\n${'='.repeat(80)}\n\n`)}\n`);
