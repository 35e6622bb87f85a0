import { readFileSync } from 'node:fs';

const PAGE = 'https://app.example/page';
const absolute = (address) => new URL(address, PAGE).href;

/** An `Effect` from a line's name and facts, such as `OK | dialog=Delete this file?`. */
export function effectOf(line, lang = 'en') {
  const [name, ...pairs] = line.split('|').map((part) => part.trim());
  const facts = Object.fromEntries(
    pairs.map((pair) => pair.split(/=(.*)/)).map(([key, value]) => [key, value ?? true]),
  );
  const { post, get, search, in: within, fields, hints, href, ...rest } = facts;
  const action = post ?? get ?? search;
  const form = (action ?? within) && {
    submits: !within,
    method: within ?? (post ? 'post' : 'get'),
    action: action && absolute(action),
    search: Boolean(search),
    fields: fields?.split(',').map(fieldOf) ?? [],
  };
  const link = href && absolute(href);
  return { gesture: 'press', role: 'button', name, lang, hints: hints?.split(',') ?? [], href: link, form, ...rest };
}

function fieldOf(text) {
  const [name, kind] = text.split(':');
  return { name, kind: kind.replace('!', ''), filled: !kind.endsWith('!') };
}

function readControls(file) {
  const [, ...sections] = readFileSync(new URL(file, import.meta.url), 'utf8').split(/^\[/m);
  return sections.flatMap((section) => {
    const [title, ...lines] = section.trim().split(/\r?\n/);
    const lang = title.slice(-3, -1);
    return lines.map((line) => ({
      line,
      risky: line.startsWith('ask'),
      effect: effectOf(line.slice(line.indexOf('|') + 1), lang),
    }));
  });
}

export const tuning = readControls('controls.txt');
// Do not tune on these. To learn from them, move them to the others and write a new set.
export const unseen = readControls('unseen.txt');
