import type { Vocabulary } from '../vocabulary';
import { harms } from './harms';
import { nouns, signs, verbs } from './plain';

export const german: Vocabulary = {
  language: 'de',
  grammar: {
    verbAt: 'last',
    verbShape:
      /(?:\s\p{Ll}+|^(?:Ab|An|Auf|Aus|Be|Ein|Ent|Er|Frei|Um|Über|Ver|Zu)\p{Ll}+|ier)(?<!ung|ion|eit)e[lr]?n\P{L}*$/u,
    and: 'und',
    plurals: 'n> en> e> er> s> es> em> innen>',
    imperatives: 'e>en',
    inflections: `t>en et>en t>n te[nmrs]?>en ^(.*?)ge(.+?)e?t(?:e[nmrs]?)?$>$1$2en ^(.*?)ge(.+)t$>$1$2n
      ^(.+?)(?:ge|zu)(.+en)$>$1$2`,
    compounds: true,
  },
  harms,
  verbs,
  nouns,
  signs,
};
