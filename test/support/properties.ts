import fc from 'fast-check';

/** Checks a property on the same few hundred cases each time. */
export function check<Cases>(property: fc.IRawProperty<Cases>) {
  return fc.assert(property, { seed: 1, numRuns: 200 });
}
