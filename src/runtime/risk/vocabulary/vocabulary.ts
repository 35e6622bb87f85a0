import type { Harm } from '../../../protocol/risk-tags';

/** Phrases in their dictionary form, with commas between them and no other punctuation. Case and accents are ignored. */
type Phrases = string;
type PhrasesByHarm = Partial<Record<Harm, Phrases>>;

export interface HarmWords {
  /** A verb that names the effect wherever it stands in a label: "delete". */
  command: PhrasesByHarm;
  /** Has other meanings, so it counts only as the verb of a button: "Order", but not "Sort order". */
  lead: PhrasesByHarm;
  /** Usually opens an editor, so it counts only where it submits a form or answers a dialog: "Reply". */
  commit: PhrasesByHarm;
  /** A noun that makes a neutral verb risky, and tells what a dialog or form is about: "payment". */
  object: PhrasesByHarm;
  /** Counts in an address or an icon's name only: "rm", "trash". */
  code: PhrasesByHarm;
}

/** Verbs that name no harm, from the most harmless to the least. */
export interface Verbs {
  /** Turns down whatever is offered: "keep", "do not". */
  decline: Phrases;
  /** Only shows, whatever its object: "view". */
  look: Phrases;
  /** Opens an editor, unless it submits one: "edit". */
  edit: Phrases;
  /** Tidies or works something out, whatever its object: "pin", "calculate". */
  arrange: Phrases;
  signIn: Phrases;
  /** Goes on, and is harmless where the surroundings say nothing. */
  proceed: Phrases;
  /** Makes or changes something, which matters only if the object does: "add", "save". */
  alter: Phrases;
  /** Any other verb. Only a `light` object shows that it is harmless: "start". */
  act: Phrases;
  /** Ends its object: "close", "pause". */
  end: Phrases;
  /** An `end` that, standing alone, only backs out: "cancel". */
  dismiss: Phrases;
  /** An `end` that matters even if its object is not known: "disable". */
  cease: Phrases;
  /** Agrees to whatever its surroundings ask. */
  assent: Phrases;
  /** An `assent` that pages keep for what matters: "confirm", but not "OK". */
  binding: Phrases;
  /** Is harmless with a `clearable`, even if it is a `command` too: "remove". */
  clear: Phrases;
  /** Is risky with a `privilege`: "make". */
  appoint: Phrases;
  /** Signs in, where a password is all that is asked for. */
  unlock: Phrases;
}

export interface Nouns {
  /** Lasts, and others may depend on it: "server". */
  holding: Phrases;
  /** Is one's own and cheap to make or change, though not to delete: "draft". */
  light: Phrases;
  /** A `light` noun that stands for whatever the form holds: "changes". */
  vague: Phrases;
  /** Holds a text that goes to nobody yet. */
  draft: Phrases;
  /** Is a matter of the view: "sidebar". */
  transient: Phrases;
  /** A `transient` whose removal loses nothing: "filter". */
  clearable: Phrases;
  /** Makes a label the name of something to look at: "history" in "Order history". */
  record: Phrases;
  /** Makes a switch a matter of what one is told: "notification". */
  notice: Phrases;
  /** Names a field whose text goes to other people, or is carried out. */
  message: Phrases;
  /** Names a field that holds a means of payment. */
  paymentField: Phrases;
  /** Names a field that picks other people: "recipient". */
  audience: Phrases;
  /** A role or state that gives someone rights, or that others act on. */
  privilege: Phrases;
  /** Heads settings whose switches all matter: "security". */
  guarded: Phrases;
  /** A drop zone that deletes. */
  bin: Phrases;
  /** Marks a notice about cookies, whose talk of sharing and allowing is not about the person's account. */
  cookies: Phrases;
}

export interface Signs {
  /** A harmless phrase that hides the words in it: "send to back". */
  idiom: Phrases;
  /** May stand before the verb: "please". */
  filler: Phrases;
  /** Makes the word after it a verb, in any form: "je". */
  subject?: Phrases;
  /** Follows a verb: "this", "my". */
  determiner: Phrases;
  /** Starts a label that describes and does not command: "current". */
  adjective: Phrases;
  /** Makes a `transient` one that is kept: "saved". */
  lasting: Phrases;
  /** Widens a verb to many things or people: "everyone". */
  sweeping: Phrases;
  /** Says that something grave is at stake, but not what. */
  warning: Phrases;
  /** Tells of something that is over already: "successfully". */
  outcome: Phrases;
  /** Makes a price a limit: "under". */
  bound: Phrases;
  /** Makes a number a price, as a currency sign does. */
  currency?: Phrases;
  /** Names a harmless icon. */
  icon?: Phrases;
  /** Means nothing in an id or a class: "submit", "truncate". */
  markup?: Phrases;
  /** In the class of a red button. */
  danger?: Phrases;
}

/** Ways back to the dictionary form, with spaces between them: `ied>y` replaces an ending, and `^un>` a beginning. */
type Rules = string;

interface Grammar {
  /** Where a label has its verb. In English only the place tells a verb from a noun. */
  verbAt: 'start' | 'first' | 'last';
  /** Fits a label that has a verb, so that one is noticed which the vocabulary lacks. */
  verbShape: RegExp;
  /** Words that join two commands, with spaces between them. */
  and: string;
  plurals: Rules;
  /** Forms of a verb that still command. */
  imperatives: Rules;
  /** Forms that only tell of it, as a dialog does. */
  inflections: Rules;
  /** Words are run together, and the last part gives the meaning. */
  compounds?: boolean;
}

export interface Vocabulary {
  language: string;
  grammar: Grammar;
  harms: HarmWords;
  verbs: Verbs;
  nouns: Nouns;
  signs: Signs;
}
