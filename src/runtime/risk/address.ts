import { pathDecoded } from '../../protocol/percent';
import type { Harm } from '../../protocol/risk-tags';
import { onlyClearsView } from './label';
import { harmsIn, Phrase } from './phrase';
import { wordsOfCode } from './words';

/** Parameters whose value says what to do. Any other value is data, such as a search term. */
const VERB_PARAMETER = /^_?(?:a|act|action\d?|aktion|accion|cmd|command|do|func|method|mode|op|operation|task)$/i;
/** Below these, a path names something to read. */
const READING_SECTION =
  /^(?:articles?|blob|blog|docs?|documentation|faq|guides?|help|hilfe|aide|ayuda|manual|reference)$/i;
/** Right after these comes a title or a term. */
const TITLE_SECTION = /^(?:wiki|search|tags?|tagged|topics?|category)$/i;
const RUN_TOGETHER = /^(delete|remove)(?=[a-z]{3})/;
const FILE_ENDING = /\.(?:php|aspx?|jsp|cgi|do|action|html?|json)$/i;
/** A longer part of a path is the slug of a title. */
const MOST_WORDS = 3;

/** What merely requesting the address may do. */
export function harmsOfAddress(url: URL): Harm[] {
  const [route = '', routeQuery] = /^#!?\//.test(url.hash) ? url.hash.split('?', 2) : [];
  const parts = [
    ...pathParts(url.pathname),
    ...pathParts(route),
    ...queryParts(url.searchParams),
    ...queryParts(new URLSearchParams(routeQuery)),
  ];
  return parts.flatMap(harmsOfPart);
}

function pathParts(path: string): string[] {
  const segments = path.split('/').map(pathDecoded);
  const reading = segments.findIndex((segment) => READING_SECTION.test(segment));
  // An id below such a section is a record again, as in /articles/7/delete.
  return segments
    .filter((_, at) => reading < 0 || at < reading || /^\d+$/.test(segments[at - 1] ?? ''))
    .filter((_, at, kept) => !TITLE_SECTION.test(kept[at - 1] ?? ''))
    .map((segment) => segment.replace(FILE_ENDING, ''));
}

function queryParts(query: URLSearchParams): string[] {
  return [...query].flatMap(([key, value]) => {
    // A form's own address says "submit" for its preview button too.
    if (VERB_PARAMETER.test(key)) return value === 'submit' ? [] : value;
    return /^(?:0|false|no)$/i.test(value) ? [] : key;
  });
}

function harmsOfPart(part: string): Harm[] {
  const words = wordsOfCode(part).flatMap((word) => word.split(RUN_TOGETHER).filter(Boolean));
  if (words.length === 0 || words.length > MOST_WORDS) return [];
  const phrase = new Phrase(words);
  if (phrase.verbIs('look') || phrase.endsWith('record') || onlyClearsView(phrase)) return [];
  // A noun in an address names a page, though it may look like an order in another language.
  const written = phrase.matches.filter(({ form }) => form === 'plain');
  const whole = written.filter(({ start, end }) => end - start === words.length && !phrase.has('bin'));
  // Uploading takes a file, which no address carries.
  const harms = [...harmsIn(written, 'command').filter((harm) => harm !== 'upload'), ...harmsIn(whole, 'code')];
  return phrase.verbIs('end') && phrase.has('holding') ? [...harms, 'delete'] : harms;
}
