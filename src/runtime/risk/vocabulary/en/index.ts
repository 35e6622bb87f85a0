import type { Vocabulary } from '../vocabulary';
import { harms } from './harms';
import { nouns, signs, verbs } from './plain';

export const english: Vocabulary = {
  language: 'en',
  grammar: {
    verbAt: 'start',
    verbShape: /^\p{L}{3,}(?:i[sz]e|ify)\b/iu,
    and: 'and then',
    plurals: 's> es> ies>y',
    imperatives: '^un> ^re> ^de> ^auto>',
    inflections: 's> es> ies>y ed> ed>e ied>y (.)\\1ed>$1 ing> ing>e (.)\\1ing>$1 ion>e ation>e',
  },
  harms,
  verbs,
  nouns,
  signs,
};
