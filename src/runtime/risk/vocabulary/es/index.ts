import type { Vocabulary } from '../vocabulary';
import { harms } from './harms';
import { nouns, signs, verbs } from './plain';

export const spanish: Vocabulary = {
  language: 'es',
  grammar: {
    verbAt: 'first',
    verbShape: /^\p{L}{2,}[aei]r(?:me|se|te|nos|l[oae]s?)?(?!\p{L})/iu,
    and: 'y',
    plurals: 's> es> as?>o',
    imperatives: 'r(?:me|se|te|nos|l[oae]s?)>r a(?:me|te|l[oa]s?)?>ar e(?:me|te|l[oa]s?)?>er e(?:me|te|l[oa]s?)?>ir',
    inflections:
      'r(?:a|an|as|e|emos)>r ad[oa]s?>ar id[oa]s?>er id[oa]s?>ir (?:o|an|as|ando|amos)>ar (?:o|en)>er (?:o|en)>ir',
  },
  harms,
  verbs,
  nouns,
  signs,
};
