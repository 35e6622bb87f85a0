import type { Harm } from '../tags';

/** Phrases with commas between them. They match whole words, whatever the case and accents. */
type Phrases = string;
type PhrasesByHarm = Partial<Record<Harm, Phrases>>;

export interface HarmWords {
  /** Names the effect wherever it stands in a label: "delete". */
  command: PhrasesByHarm;
  /** Is a noun as well, so it counts only at the start of a button's label: "Order", but not "Sort order". */
  lead: PhrasesByHarm;
  /** Usually opens an editor, so it counts only where it submits a form or answers a dialog: "Reply". */
  commit: PhrasesByHarm;
  /** Names the effect with a `settle` verb, and tells what a dialog or form is about: "payment". */
  object: PhrasesByHarm;
  /** Counts in an address or an icon's name only: "rm", "trash". */
  code: PhrasesByHarm;
}

export interface PlainWords {
  /** Carries out an `object`: "confirm", "place". */
  settle: Phrases;
  /** Is risky with an `object` of access: "change". */
  alter: Phrases;
  /** Is risky with a `holding`: "cancel", "close". */
  end: Phrases;
  holding: Phrases;
  /** Is harmless with a `transient`, even if it is a `command` too: "remove". */
  clear: Phrases;
  transient: Phrases;
  /** Makes a `transient` one that is kept: "saved". */
  lasting: Phrases;
  /** Makes a label harmless that starts with it, or in German ends with it: "show", "do not". */
  look: Phrases;
  /** Makes the label a name for something to look at: "history" in "Order history". */
  record: Phrases;
  /** Harmless unless another word says otherwise. */
  harmless: Phrases;
  /** Agrees to whatever its surroundings ask. */
  assent: Phrases;
  /** Like `assent`, but harmless where the surroundings say nothing. */
  proceed: Phrases;
  save: Phrases;
  signIn: Phrases;
  /** Joins two commands in one label. */
  and: Phrases;
  /** Says that something grave is at stake, but not what. */
  warning: Phrases;
  /** Names a field whose text goes to other people. */
  message: Phrases;
  /** Names a field that holds a means of payment. */
  paymentField: Phrases;
  /** A choice that gives someone rights or sight. */
  privilege: Phrases;
  /** A drop zone that deletes. */
  bin: Phrases;
  /** Marks a notice about cookies, whose talk of sharing and allowing is not about the person's account. */
  cookies: Phrases;
}

export interface Vocabulary {
  language: string;
  harms: HarmWords;
  plain: PlainWords;
}
