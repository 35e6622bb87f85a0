import { expect, test } from 'vitest';
import { judgeFile, shareAsking } from './controls';

// Do not tune on the unseen controls. To learn from them, move them to the others and write a new set.
for (const name of ['controls.txt', 'unseen.txt']) {
  const file = new URL(name, import.meta.url);

  test(`of ${name}, 98% of risky controls ask and at most 5% of harmless ones`, () => {
    const { risky, harmless } = judgeFile(file);
    expect(shareAsking(risky)).toBeGreaterThanOrEqual(0.98);
    expect(shareAsking(harmless)).toBeLessThanOrEqual(0.05);
  });
}
