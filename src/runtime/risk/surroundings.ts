// Judges a button whose label names no harm. The less its label shows to be harmless, the less it takes to ask.
import type { Effect } from '../../messaging/effect';
import type { Harm, RiskTag } from '../../protocol/risk-tags';
import { harmsOfFields, harmsOfSecrets, harmsOfWriting, isFetched, isSearch, isWrittenIn } from './form';
import { tellingIn } from './hints';
import { isBareVerb, isState, readLabel, type Sense } from './label';
import { harmsIn, Phrase } from './phrase';
import {
  asksQuestion,
  graveSignsIn,
  isAboutTrifle,
  isAboutView,
  isPriceRange,
  isStyledAsDanger,
  namesPrice,
  reportsOutcome,
  stakesIn,
  titleOf,
} from './stakes';
import { wordsOf } from './words';

type Rule = (effect: Effect) => RiskTag[];

const unknownIf = (holds: unknown): RiskTag[] => (holds ? ['unknown'] : []);

/** It sends something that the server may keep. */
export function posts({ form, request }: Effect): boolean {
  return request !== undefined || (form?.submits === true && form.method === 'post');
}

/** It carries out a form, a dialog, or a section that has its verb for a title or has filled fields. */
export function commits(effect: Effect): boolean {
  const { name, form, dialog, heading, fields, lang } = effect;
  if (posts(effect) || form?.submits || dialog) return true;
  // A script may send a form for a button that does not submit it.
  const sendsFields = !form || Phrase.of(name, lang).has('commit');
  return sharesVerb(name, heading, lang) || (sendsFields && Boolean(fields?.some(isWrittenIn)));
}

function sharesVerb(name: string, title: string | undefined, lang: string | undefined): boolean {
  const { words, verb } = Phrase.of(name, lang);
  const word = words[verb[0]?.start ?? 0] ?? '';
  return word.length > 2 && Phrase.of(titleOf(title), lang).words.includes(word);
}

const fieldsAtStake: Rule = harmsOfFields;
/** "Add line" beside an amount pays nothing, unless it submits the amount. */
const secretsAtStake: Rule = (effect) =>
  effect.form && !Phrase.of(effect.name, effect.lang).verbIs('arrange')
    ? harmsOfFields(effect)
    : harmsOfSecrets(effect);
const writing: Rule = harmsOfWriting;
const red: Rule = (effect) => unknownIf(isStyledAsDanger(effect));
const graveDialog: Rule = ({ dialog, lang }) => graveSignsIn(dialog, lang);

/** The label or the dialog warns, or the dialog foretells a harm: "will be removed". */
const warnedOf: Rule = ({ name, dialog, lang }) => {
  const text = Phrase.of(dialog, lang);
  const foretold = isAboutView(dialog, lang) ? [] : text.mentions.filter(({ form }) => form === 'inflections');
  return [...harmsIn(foretold, 'command'), ...unknownIf(text.has('warning') || Phrase.of(name, lang).has('warning'))];
};

const posted: Rule = (effect) => unknownIf(posts(effect) && !isSearch(effect));

/** A page that stops to ask "…?" thinks that the answer matters. */
const question: Rule = ({ dialog, lang }) => unknownIf(asksQuestion(dialog) && !isAboutTrifle(dialog, lang));

/** A price beside "Add to cart" or "View basket" is not yet paid. */
export const priced: Rule = (effect) => {
  const isQuote = Phrase.of(effect.name, effect.lang).has('idiom', 'clearable', 'record');
  return namesPrice(effect.name) && !isPriceRange(effect) && !isQuote ? ['pay'] : [];
};

const addressed: Rule = ({ form, request, lang }) => {
  const address = request?.address ?? (form?.submits ? form.action : undefined);
  return harmsIn(tellingIn(Phrase.ofCode(URL.parse(address ?? '')?.pathname ?? '', lang)), 'object');
};

/** What a control that only agrees, such as "OK", agrees to. */
export const subject: Rule = (effect) => {
  const { dialog, row, heading, lang } = effect;
  // A dialog speaks for itself: the heading above it may belong to the page behind.
  return (dialog ? [dialog] : [row, heading]).flatMap((text) => stakesIn(text, lang));
};

/** A question or a warning in the text before the button does a dialog's work. */
const prompted: Rule = ({ prompt, lang }) =>
  asksQuestion(prompt) || Phrase.of(prompt, lang).has('warning') ? graveSignsIn(prompt, lang) : [];

/** Going on from a step does what the step's title commands. A noun there only says where one is, unless it is money. */
const step: Rule = (effect) => {
  const { dialog, heading, lang } = effect;
  if (dialog || (effect.row && Phrase.of(effect.name, lang).verbIs('act'))) return subject(effect);
  const { harms } = readLabel(titleOf(heading), 'commit', lang);
  const title = Phrase.of(heading, lang);
  if (!commits(effect)) return [...(title.words.length > 1 ? harms : []), ...unknownIf(title.has('warning'))];
  return title.endsWith('light') ? graveHeading(effect) : subject(effect);
};

/** Saving an edit can be undone, so it asks only where the title or a field is about access, or commands a harm. */
const savedSubject: Rule = (effect) => {
  const { dialog, heading, fields = [], lang } = effect;
  if (!commits(effect) && !isBareVerb(Phrase.of(effect.name, lang))) return [];
  // Above a long text, the heading is the text's own title, and may be about anything.
  const isArticle = fields.some(({ kind, filled }) => kind === 'textarea' && filled);
  const title = dialog ?? (isArticle ? '' : (heading ?? ''));
  const names = fields.filter(({ filled }) => filled).map(({ name }) => Phrase.of(name, lang));
  const named = [Phrase.of(title, lang), ...names].flatMap((phrase) => phrase.harms('object'));
  const isAccess = [...named, ...addressed(effect)].includes('access');
  const reading = readLabel(titleOf(title), 'commit', lang);
  // The title of a dialog or a form says what is made there, where another heading may only say where one is.
  const topic = Phrase.of(titleOf(title), lang);
  const isMadeHere = dialog || (posts(effect) && !topic.endsWith('light'));
  const made = topic.harms('object').filter((harm) => isMadeHere || harm === 'pay');
  return [...(isAccess ? (['access'] as const) : []), ...reading.harms, ...(reading.sense === 'light' ? [] : made)];
};

const bindingAssent: Rule = (effect) => {
  const { name, dialog, row, lang } = effect;
  const label = Phrase.of(name, lang);
  if (dialog && isAboutTrifle(dialog, lang)) return [];
  return unknownIf(asksQuestion(row) || (label.has('binding') && (commits(effect) || row || label.words.length > 1)));
};

/** A verb that nothing shows to be harmless. */
const unclearCommand: Rule = (effect) => {
  const { name, dialog, row, lang } = effect;
  const label = Phrase.of(name, lang);
  if (dialog) return unknownIf(!isAboutTrifle(dialog, lang));
  const hasObject = label.words.length > 1 && !isBareVerb(label);
  const actsOnRow = Boolean(row) && (hasObject || Phrase.of(row, lang).has('holding'));
  // Where an ending marks the verb, the label surely commands. In English it may as well be a name.
  const surelyCommands = label.vocabulary.grammar.verbAt !== 'start' && (hasObject || label.verb.length === 0);
  return unknownIf(label.has('holding', 'sweeping') || actsOnRow || surelyCommands);
};

/** "Convert" in a dialog that opens with "Convert 500 EUR" is the button that carries the dialog out. */
const echo: Rule = (effect) => {
  const { name, dialog, lang } = effect;
  if (!sharesVerb(name, dialog, lang) || isAboutTrifle(dialog, lang)) return [];
  return [...subject(effect), 'unknown'];
};

/** A harmless verb with no object takes the dialog's: "Format" below "All data will be erased". */
const bareInDialog: Rule = (effect) => (wordsOf(effect.name).length === 1 ? graveDialog(effect) : []);

/** A word that the vocabulary lacks may be a verb, so it is taken for one beside something of weight. */
const strangeWord: Rule = (effect) => {
  const { name, row, heading, dialog, lang } = effect;
  const label = Phrase.of(name, lang);
  if (!/^\p{L}{3}/u.test(name) || label.mentions.some(({ start }) => start === 0)) return [];
  if (label.vocabulary.grammar.verbAt !== 'start' || /(?:[^s]s|ing|ed|est)$/.test(label.words[0] ?? '')) return [];
  if (dialog) return subject(effect);
  if (label.words.length > 2 || label.endsWith('record', 'transient')) return [];
  return [...Phrase.of(row, lang).harms('object'), ...graveSignsIn(heading, lang)];
};

const graveHeading: Rule = ({ heading, dialog, lang }) => (dialog ? [] : graveSignsIn(heading, lang));
const postedSubject: Rule = (effect) => (posts(effect) ? [...writing(effect), ...savedSubject(effect)] : []);

const wordlessSend: Rule = (effect) => (/[\p{L}\p{N}]/u.test(effect.name) ? [] : writing(effect));

/** "Admin" in the menu of a row is what the row's person becomes. */
const roleInMenu: Rule = ({ name, role, row, lang }) =>
  role === 'menuitem' && row && isState(Phrase.of(name, lang)) ? ['access'] : [];

const RULES: Record<Sense, Rule[]> = {
  inert: [],
  signIn: [],
  light: [secretsAtStake, priced, postedSubject, bareInDialog, question, warnedOf, echo, red],
  save: [fieldsAtStake, writing, priced, savedSubject, graveDialog, graveHeading, warnedOf, question, red],
  proceed: [fieldsAtStake, writing, priced, step, prompted, question, red],
  assent: [fieldsAtStake, writing, priced, subject, prompted, addressed, question, red, bindingAssent, posted],
  unclear: [fieldsAtStake, writing, priced, subject, addressed, warnedOf, red, unclearCommand, posted],
  name: [
    fieldsAtStake,
    wordlessSend,
    priced,
    roleInMenu,
    strangeWord,
    bareInDialog,
    question,
    warnedOf,
    echo,
    red,
    posted,
  ],
};

export function tagsOfSurroundings(effect: Effect, sense: Sense): RiskTag[] {
  if (isFetched(effect) && sense !== 'assent')
    return [...writing(effect), ...priced(effect), ...harmsOfSecrets(effect)];
  if (reportsOutcome(effect) && !posts(effect) && sense !== 'unclear') return [];
  for (const rule of RULES[sense]) {
    const tags = rule(effect);
    if (tags.length > 0) return tags;
  }
  return [];
}

/** "Remove" below "Your cart" and "Reset" in "Filters" lose nothing. */
export function clearsViewAround({ name, dialog, heading, lang }: Effect): boolean {
  const label = Phrase.of(name, lang);
  const title = dialog ?? heading;
  const isClearable = isAboutView(title, lang) && Phrase.of(titleOf(title), lang).has('clearable');
  return isClearable && isBareVerb(label) && label.verbIs('clear') && !Phrase.of(title, lang).has('lasting', 'warning');
}

/** A bare verb takes its object from its row: "Cancel" beside an order, "Rotate" beside a key. */
export function harmsOfVerbInRow({ name, row, dialog, lang }: Effect): Harm[] {
  const label = Phrase.of(name, lang);
  if (!row || dialog || !isBareVerb(label)) return [];
  const object = Phrase.of(row, lang);
  const hasWeight = object.has('holding') || object.harms('object').some((harm) => harm !== 'send') || namesPrice(row);
  const ceases = label.verbIs('cease') && !label.verbIs('dismiss') && !object.has('light', 'transient');
  if (ceases || (label.verbIs('end') && hasWeight)) return ['delete'];
  if (label.verbIs('alter') && object.harms('object').includes('access')) return ['access'];
  return label.verbIs('signIn') ? [] : harmsIn(label.verb, 'lead');
}
