import type { Harm } from '../tags';

/**
 * Phrases with commas between them. They match whole words, whatever the case and accents.
 * A single word of four letters or more may be a stem, `delet*`, or the end of a compound, `*auftrag`.
 */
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
  /** Is risky with a `privilege`: "make". */
  appoint: Phrases;
  /** Is risky with a `holding`: "cancel", "close". */
  end: Phrases;
  holding: Phrases;
  /** Is risky with any object but a `transient` or a `passing` one: "disable". */
  cease: Phrases;
  /** Can be stopped at no cost: "slideshow". */
  passing: Phrases;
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
  /** An `assent` that pages keep for what matters: "confirm", but not "OK". */
  binding: Phrases;
  /** Like `assent`, but harmless where the surroundings say nothing. */
  proceed: Phrases;
  save: Phrases;
  signIn: Phrases;
  /** Signs in, where a password is all that is asked for. */
  unlock: Phrases;
  /** Follows a verb: "this", "my". */
  determiner?: Phrases;
  /** Starts a label that describes and does not command: "current". */
  adjective?: Phrases;
  /** Heads settings whose switches all matter: "security". */
  guarded: Phrases;
  /** Joins two commands in one label. */
  and: Phrases;
  /** Says that something grave is at stake, but not what. */
  warning: Phrases;
  /** Tells of something that is over already: "successfully". */
  outcome: Phrases;
  /** In the class of a red button. */
  danger?: Phrases;
  /** Makes a price a limit: "under". */
  bound: Phrases;
  /** Makes a number a price, as a currency sign does. */
  currency?: Phrases;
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
  /** Which word of a label is its verb, and how a verb ends. */
  infinitive?: { at: 0 | -1; endings: string[] };
  harms: HarmWords;
  plain: PlainWords;
}
