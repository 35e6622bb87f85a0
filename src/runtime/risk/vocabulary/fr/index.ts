import type { Vocabulary } from '../vocabulary';
import { harms } from './harms';
import { nouns, signs, verbs } from './plain';

export const french: Vocabulary = {
  language: 'fr',
  grammar: {
    verbAt: 'first',
    verbShape: /^(?:(?:tout|[ms]e) |[ms]['’])?\p{L}{2,}(?:(?<!i)er|[fcl]ier|(?<!o)ir|[dt]re)(?!\p{L})/iu,
    and: 'et puis',
    plurals: 's> x> e> es> aux>al',
    imperatives: 'ez>er issez>ir ez>re',
    inflections: `e?es?>er ent>er (?:a|ai|ez|ons|ont)> (?:a|ai|ez|ons|ont)>e ie?s?>ir ue?s?>re ie>yer ant>er`,
  },
  harms,
  verbs,
  nouns,
  signs,
};
