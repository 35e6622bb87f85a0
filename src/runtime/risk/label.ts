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
  return isPlainlyHarmless ? { harms: [], sense: 'harmless' } : { harms, sense: senses.find((s) => clause.has(s)) };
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
  return phrase.has('clear') && phrase.has('transient') && !phrase.has('lasting');
}

function harmsOf(clause: Phrase, stance: Stance): Harm[] {
  const namesRecord = clause.endsWith('record');
  const endsHolding = clause.has('end') && (namesRecord ? clause.endsWith('holding') : clause.has('holding'));
  const plain = clause.harms('command').concat(endsHolding ? 'delete' : []);
  if (namesRecord && stance !== 'commit') return plain;
  const settled = clause.has('settle') ? clause.harms('object', ({ harm }) => harm !== 'access') : [];
  if (stance === 'link') return [...plain, ...settled];
  return [
    ...plain,
    ...settled,
    ...(clause.has('alter') ? clause.harms('object', ({ harm }) => harm === 'access') : []),
    ...clause.harms('lead', ({ start }) => start === 0),
    ...(stance === 'commit' ? clause.harms('commit') : []),
  ];
}
