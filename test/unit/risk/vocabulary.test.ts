import { expect, test } from 'vitest';
import { vocabularies } from '../../../src/runtime/risk/vocabulary';
import { spelled, wordsOf } from '../../../src/runtime/risk/words';

const listsIn = (part) => Object.values(part).flatMap((each) => (typeof each === 'string' ? each : listsIn(each)));

test.each(vocabularies)(
  'every phrase of $language is written so that it can match',
  ({ harms, verbs, nouns, signs }) => {
    const phrases = listsIn({ harms, verbs, nouns, signs }).flatMap((list) => list.split(/,\s*/));
    expect(phrases.filter((phrase) => !phrase || spelled(phrase) !== wordsOf(phrase).join(' '))).toEqual([]);
  },
);
