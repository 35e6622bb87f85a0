import { expect, test, vi } from 'vitest';
import { limits } from '../../src/protocol/limits';
import { Session } from '../../src/runtime/session';

const ROOMS = [
  ['action.request', limits.rememberedActions],
  ['web.state.get', 8],
  ['session.ping', 500],
];

/** Each request that is carried out gets the next number as its answer. */
function start() {
  const session = new Session({ id: 'sess_1', resumeToken: 'resume', agent: 'test' });
  const carryOut = vi.fn(async () => carryOut.mock.calls.length);
  const send = (type, number) => session.once({ type, id: `${type} ${number}` }, carryOut);
  const sendMany = (type, count) => Promise.all(Array.from({ length: count }, (_, at) => send(type, at)));
  return { session, carryOut, send, sendMany };
}

test.each(ROOMS)('a repeated %s gets its first answer while it is among the last %i', async (type, room) => {
  const { carryOut, send, sendMany } = start();
  const answers = await sendMany(type, room);
  expect(await sendMany(type, room)).toEqual(answers);
  expect(carryOut).toHaveBeenCalledTimes(room);

  await send(type, room);
  expect(await send(type, 1)).toBe(answers[1]);
  expect(await send(type, 0)).toBe(room + 2);
});

test('no number of pings and graphs makes it forget an action', async () => {
  const { send, sendMany } = start();
  const accepted = await send('action.request', 0);
  for (const type of ['session.ping', 'web.state.get']) await sendMany(type, limits.rememberedActions + 1);
  expect(await send('action.request', 0)).toBe(accepted);
});

test('it keeps the latest results, and what the page showed only in the last 20', () => {
  const { session } = start();
  const handles = Array.from({ length: limits.rememberedActions + 1 }, (_, at) => `act_${at}`);
  for (const actionHandle of handles) session.keep({ actionHandle, returnValue: { text: 'tulip' } });
  expect([...session.results.keys()]).toEqual(handles.slice(1));
  expect(handles.filter((handle) => session.results.get(handle)?.returnValue)).toEqual(handles.slice(-20));
});
