// Reads a label as a verb and its object. A neutral verb is harmless only if its object is.

import type { Harm } from '../../protocol/risk-tags';
import type { Kind } from './lexicon';
import { harmsIn, type Match, Phrase } from './phrase';
import { vocabularies } from './vocabulary';

/**
 * What a label means where it names no harm. The more it may commit, the earlier it stands.
 * `unclear` commands something unknown, `name` has no verb, `light` changes a trifle and `inert` changes nothing.
 */
const senses = ['unclear', 'assent', 'save', 'proceed', 'signIn', 'light', 'inert', 'name'] as const;
export type Sense = (typeof senses)[number];

export interface Reading {
  harms: Harm[];
  sense: Sense;
}

/** A `link` only leads somewhere, a `button` does something, and a `commit` submits a form or answers a dialog. */
type Stance = 'link' | 'button' | 'commit';

const CONJUNCTIONS = vocabularies.flatMap(({ grammar }) => grammar.and.split(' '));
const JOINT = new RegExp(`[,;&+](?!\\d)|\\s(?:${CONJUNCTIONS.join('|')})\\s`, 'i');
/** "Order #4411" */
const NUMBERED = /^\p{L}+ #\w+$/u;
const TICK = /^[✓✔✅☑]\P{L}*$/u;
/** Merely starting to add or change one of these is worth a question. */
const GUARDED_HARMS = new Set<Harm>(['access', 'pay']);
/** A verb of these harms means no less with a trifle beside it: "Book dates". */
const OUTWARD_HARMS = new Set<Harm>(['pay', 'order', 'send']);

/** Reads each command of a label by itself, so that "Review and pay" pays and "No, keep it" does not. */
export function readLabel(label: string, stance: Stance, lang?: string): Reading {
  const readings = label.split(JOINT).map((text) => new Clause(text.trim(), stance, lang).read());
  return {
    harms: readings.flatMap(({ harms }) => harms),
    sense: senses.find((sense) => readings.some((reading) => reading.sense === sense)) ?? 'name',
  };
}

/** A verb and nothing that it acts on. */
export function isBareVerb({ words, matches, verb: [verb] }: Phrase): boolean {
  const fillers = matches.filter(({ kind, start }) => kind === 'filler' && start !== verb?.start);
  return verb !== undefined && words.length - new Set(fillers.map(({ start }) => start)).size <= verb.end - verb.start;
}

/** "Active" or "Admin": what the thing or person beside it is. */
export function isState(label: Phrase): boolean {
  return label.words.length < 3 && label.endsWith('privilege');
}

export function onlyClearsView(phrase: Phrase): boolean {
  return phrase.has('clear') && phrase.has('clearable') && !phrase.has('lasting', 'warning');
}

const harmless = (sense: Sense): Reading => ({ harms: [], sense });

class Clause {
  readonly #phrase: Phrase;
  readonly #verb: Match[];
  /** What is known of the other words. */
  readonly #rest: Match[];

  constructor(
    private readonly text: string,
    private readonly stance: Stance,
    lang: string | undefined,
  ) {
    this.#phrase = Phrase.of(text, lang);
    this.#verb = this.#phrase.verb;
    const verbAt = this.#verb[0]?.start ?? (this.#hasObjectSecond() ? 0 : -1);
    this.#rest = this.#phrase.matches.filter(({ start }) => start !== verbAt);
  }

  read(): Reading {
    const phrase = this.#phrase;
    if (TICK.test(this.text)) return harmless('assent');
    if (this.#is('decline', 'look') || (this.#is('edit') && this.stance !== 'commit')) return harmless('inert');
    if (onlyClearsView(phrase)) return harmless('inert');
    const commands = phrase.harms('command');
    if (commands.length > 0 && !this.#namesRecord()) return { harms: commands, sense: 'unclear' };
    if (this.#namesRecord() || (this.#is('lead') && NUMBERED.test(this.text))) return harmless('name');
    // "Anmelden" signs in, but with an object it registers that.
    if (this.#is('signIn') && (!this.#is('lead') || !this.#actsOn('object', 'holding'))) return harmless('signIn');
    if (this.#is('idiom')) return harmless('inert');
    if (this.#is('arrange') && !this.#actsOn('warning')) return harmless('light');
    if (this.stance === 'link') return { harms: this.#harmsOfLink(), sense: this.#is('assent') ? 'assent' : 'name' };
    if (this.#verb.length === 0 && !this.#hasUnknownVerb())
      return harmless(this.#isLight() && this.stance !== 'commit' ? 'light' : 'name');
    const harms = [...this.#harmsOfVerb(), ...this.#harmsOfObject()];
    return { harms, sense: this.#sense() };
  }

  #is(...kinds: Kind[]): boolean {
    return this.#verb.some(({ kind }) => kinds.includes(kind));
  }

  #actsOn(...kinds: Kind[]): boolean {
    return this.#rest.some(({ kind }) => kinds.includes(kind));
  }

  #isBare(): boolean {
    return isBareVerb(this.#phrase);
  }

  /** English makes a noun of a verb by putting another after it: "Order history", "Transfer guide". */
  #namesRecord(): boolean {
    const [verb] = this.#verb;
    if (!this.#phrase.endsWith('record') || this.#isBare() || this.#actsOn('determiner', 'sweeping')) return false;
    if (!verb) return true;
    const canBeNoun = this.#verb.some(({ kind }) => kind === 'lead') || this.#actsOnItself();
    return verb.vocabulary.grammar.verbAt === 'start' && canBeNoun && this.stance !== 'commit';
  }

  #actsOnItself(): boolean {
    return this.#phrase.matches.some(({ kind, start }) => kind === 'object' && start === this.#verb[0]?.start);
  }

  /** Whatever comes before "this" or "it" is a verb: "List it". */
  #hasObjectSecond(): boolean {
    const { matches, vocabulary } = this.#phrase;
    const isSecond = matches.some(({ kind, start }) => kind === 'determiner' && start === 1);
    return (
      isSecond &&
      vocabulary.grammar.verbAt !== 'last' &&
      !this.#phrase.startsWith('adjective', 'determiner', 'filler', 'record')
    );
  }

  /** By its ending, or by its place before an object: "Conclude contract". */
  #hasUnknownVerb(): boolean {
    const { words, matches, vocabulary } = this.#phrase;
    const { verbAt, verbShape } = vocabulary.grammar;
    const place = verbAt === 'last' ? words.length - 1 : 0;
    if (this.#hasObjectSecond()) return true;
    // German "entgraten" only looks like a compound of "Raten", and its small letter shows that.
    const isSure = ({ form }: Match) => form === 'plain' || place === 0;
    if (matches.some((match) => match.start <= place && place < match.end && isSure(match))) return false;
    if (verbShape.test(this.text)) return true;
    if (verbAt !== 'start' || /(?:ed|en|ing|ly|al|ive|ble|ic|s|\d)$/.test(words[0] ?? '')) return false;
    return matches.some(
      ({ kind, form, end }) => (kind === 'object' || kind === 'holding') && form === 'plain' && end === words.length,
    );
  }

  #harmsOfLink(): Harm[] {
    if (this.#is('end') && this.#actsOn('holding', 'object') && !this.#isLight()) return ['delete'];
    return this.#is('binding') ? harmsIn(this.#rest, 'object') : [];
  }

  #harmsOfVerb(): Harm[] {
    const harms = this.stance === 'commit' ? harmsIn(this.#verb, 'lead', 'commit') : harmsIn(this.#verb, 'lead');
    return this.#isLight() && this.#actsOn('transient') ? harms.filter((harm) => OUTWARD_HARMS.has(harm)) : harms;
  }

  #harmsOfObject(): Harm[] {
    if (this.#isBare() || this.#isLight()) return [];
    if (this.#is('dismiss') && this.#phrase.endsWith('record')) return [];
    const objects = harmsIn(this.#rest, 'object');
    if (this.#is('appoint') && this.#actsOn('privilege')) return ['access'];
    if (this.#is('cease') || (this.#is('end') && this.#actsOn('holding', 'object', 'sweeping'))) return ['delete'];
    if (this.#is('alter', 'edit', 'commit') && !this.#is('act') && this.stance !== 'commit')
      return objects.filter((harm) => GUARDED_HARMS.has(harm));
    return objects;
  }

  /** Its object is a trifle, and no other word of the label weighs more. */
  #isLight(): boolean {
    if (!this.#actsOn('light', 'transient') || this.#actsOn('lasting', 'privilege', 'warning')) return false;
    // To reset "settings" or clear "entries" is to lose whatever they hold.
    if (this.#is('clear') && this.#actsOn('vague')) return false;
    const nouns = this.#rest.filter(({ kind }) => /^(?:light|transient|object|holding)$/.test(kind));
    if (nouns.every(({ kind }) => kind === 'light' || kind === 'transient')) return true;
    // The head decides in "payment filter" and "filtre de paiement", and so does the goal in "to the cart".
    const heads = nouns.filter(({ form }) => form !== 'modifier');
    const head = this.#phrase.vocabulary.grammar.verbAt === 'first' ? heads[0] : heads.at(-1);
    return this.#actsOn('transient') || (head?.kind === 'light' && !harmsIn(nouns, 'object').includes('access'));
  }

  #sense(): Sense {
    if (this.#is('dismiss') && this.#isBare()) return 'inert';

    if (this.#is('alter') && this.#actsOn('draft') && this.#isLight()) return 'inert';
    if (this.#is('end') && this.#isLight()) return 'light';
    // What "Save changes" saves is told by its surroundings, as for "Save".
    if (this.#isLight() && !this.#actsOn('vague')) return 'light';
    if (this.#is('assent')) return 'assent';
    if (this.#is('proceed') && !(this.#is('act') && this.#actsOn('holding'))) return 'proceed';
    if (this.#is('commit') && this.stance !== 'commit' && this.#isBare()) return 'light';
    return this.#is('alter', 'edit') && (this.#isBare() || !this.#is('act')) ? 'save' : 'unclear';
  }
}
