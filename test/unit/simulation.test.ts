import { expect, test, vi } from 'vitest';
import { Journal } from '../../src/runtime/journal';
import { Prompts } from '../../src/runtime/prompts';
import { runSchedule } from '../simulation/schedule';

async function breachesUpTo(last, isEnough = () => false) {
  const found = [];
  for (let seed = 1; seed <= last && !isEnough(found); seed++)
    for (const breach of (await runSchedule(seed)).breaches)
      found.push(`${breach} (npm run simulate -- --seed ${seed})`);
  return found;
}

test('the promises hold through every fault', { timeout: 120_000 }, async () => {
  expect(await breachesUpTo(500)).toEqual([]);
});

test('a seed replays its schedule', async () => {
  const [first, second] = [[], []];
  await runSchedule(7, (line) => first.push(line));
  await runSchedule(7, (line) => second.push(line));
  expect(first.length).toBeGreaterThan(20);
  expect(second).toEqual(first);
});

test.each([
  ['a journal that writes nothing', Journal.prototype, 'write', async () => {}, /twice|"none" was told/],
  ['a grant that nobody gave', Prompts.prototype, 'show', async () => ({ agreed: true }), /unapproved/],
])('it catches %s', { timeout: 120_000 }, async (_, owner, method, broken, breach) => {
  const spy = vi.spyOn(owner, method).mockImplementation(broken);
  const found = await breachesUpTo(500, (soFar) => breach.test(soFar.join())).finally(() => spy.mockRestore());
  expect(found.join()).toMatch(breach);
});
