import { readFileSync } from 'node:fs';
import { judgeEffect } from '../../../src/runtime/risk/judge';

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
  };
  const parsed = {
    hints: hints?.split(',') ?? [],
    href: href && absolute(href),
    fields: fields?.split(',').map(fieldOf),
  };
  return { gesture: 'press', role: 'button', name, lang, form, ...parsed, ...rest };
}

function fieldOf(text) {
  const [name, kind = 'text'] = text.split(/:(?=[^:]*$)/);
  return { name, kind: kind.replace('!', ''), filled: !kind.endsWith('!') };
}

/** The risky and the harmless controls of a file, each with whether the judge asks about it. */
export function judgeFile(file) {
  const [, ...sections] = readFileSync(file, 'utf8').split(/^\[/m);
  const controls = sections.flatMap((section) => {
    const [title, ...lines] = section.split(/\r?\n/);
    const lang = title.match(/([\w-]+)\]/)[1];
    return lines
      .filter((line) => /^(?:ask|pass) *\|/.test(line))
      .map((line) => {
        const asks = judgeEffect(effectOf(line.slice(line.indexOf('|') + 1), lang)).level !== 'safe';
        return { line, lang, asks };
      });
  });
  const labelled = (label) => controls.filter(({ line }) => line.startsWith(label));
  return { risky: labelled('ask'), harmless: labelled('pass') };
}

export const shareAsking = (controls) => controls.filter(({ asks }) => asks).length / controls.length;
