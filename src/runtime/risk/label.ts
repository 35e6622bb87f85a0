import { Phrase } from './phrase';
import type { Harm } from './tags';

/** What a label means where it names no harm. The more it may commit, the earlier it stands. */
const senses = ['assent', 'save', 'proceed', 'signIn', 'harmless'] as const;
export type Sense = (typeof senses)[number];

export interface Reading {
  harms: Harm[];
  /** Absent where no word of the label is known. */
  sense: Sense | undefined;
}

/** A `link` only leads somewhere, a `button` does something, and a `commit` submits a form or answers a dialog. */
export type Stance = 'link' | 'button' | 'commit';

/** Reads each command of a label by itself, so that "Review and pay" pays and "No, keep it" does not. */
export function readLabel(label: string, stance: Stance): Reading {
  const readings = clausesOf(label).map((clause) => readClause(clause, stance));
  return {
    harms: readings.flatMap(({ harms }) => harms),
    sense: senses.find((sense) => readings.some((reading) => reading.sense === sense)),
  };
}

function clausesOf(label: string): Phrase[] {
  return label.split(/[,;&+]/).flatMap((part) => {
    const whole = Phrase.of(part);
    const joints = whole.all('and');
    if (joints.length === 0) return whole;
    const starts = [0, ...joints.map(({ end }) => end)];
    return starts.map((start, index) => new Phrase(whole.words.slice(start, joints[index]?.start)));
  });
}

function readClause(clause: Phrase, stance: Stance): Reading {
  if (onlyLooks(clause, stance) || onlyClearsView(clause)) return { harms: [], sense: 'harmless' };
  const harms = harmsOf(clause, stance);
  const isPlainlyHarmless = clause.all('harmless').some(({ start, end }) => end - start === clause.words.length);
  return isPlainlyHarmless ? { harms: [], sense: 'harmless' } : { harms, sense: senseOf(clause) };
}

/** A harmless word in the middle is not the verb: "Try Plus free". */
function senseOf(clause: Phrase): Sense | undefined {
  return senses.find((sense) =>
    sense === 'harmless' ? clause.startsWith(sense) || clause.endsWith(sense) : clause.has(sense),
  );
}

function onlyLooks(clause: Phrase, stance: Stance): boolean {
  // "Edit permissions" opens a form, unless it is the button that submits it.
  if (clause.startsWith('look')) return !(stance === 'commit' && clause.harms('object').includes('access'));
  const startsWithVerb = (['command', 'lead', 'commit', 'settle', 'alter', 'end'] as const).some((kind) =>
    clause.startsWith(kind),
  );
  return clause.endsWith('look') && !startsWithVerb && !clause.has('command');
}

export function onlyClearsView(phrase: Phrase): boolean {
  return phrase.has('clear') && phrase.has('transient') && !phrase.has('lasting') && !phrase.has('warning');
}

/** There is no end to what can be cancelled or disabled, so the vocabulary lists the harmless objects instead. */
function ceasesSomething(clause: Phrase): boolean {
  const { length } = clause.words;
  const hasObject = clause.all('cease').some(({ start, end }) => (start === 0) !== (end === length));
  return hasObject && !clause.has('transient') && !clause.has('passing');
}

function harmsOf(clause: Phrase, stance: Stance): Harm[] {
  const namesRecord = clause.endsWith('record');
  const endsHolding = clause.has('end') && (namesRecord ? clause.endsWith('holding') : clause.has('holding'));
  const plain = clause.harms('command').concat(endsHolding ? 'delete' : []);
  if (namesRecord && stance !== 'commit') return plain;
  // One word can be both, as "release" is, and does not then settle itself.
  const [verb] = clause.all('settle');
  const settled = verb ? clause.harms('object', ({ harm, start }) => harm !== 'access' && start !== verb.start) : [];
  if (stance === 'link') return [...plain, ...settled];
  return [
    ...plain,
    ...settled,
    ...(ceasesSomething(clause) ? (['delete'] as const) : []),
    ...(clause.has('appoint') && clause.has('privilege') ? (['access'] as const) : []),
    ...(clause.has('alter') ? clause.harms('object', ({ harm }) => harm === 'access') : []),
    ...clause.harms('lead', ({ start }) => start === 0),
    ...(stance === 'commit' ? clause.harms('commit') : []),
  ];
}
