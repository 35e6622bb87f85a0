import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { followBackground } from '../../../src/ui/connection';

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

function fakePort() {
  const port = { postMessage: vi.fn() };
  port.onMessage = { addListener: (listener) => Object.assign(port, { tell: listener }) };
  port.onDisconnect = { addListener: (listener) => Object.assign(port, { drop: listener }) };
  return port;
}

const state = (state) => ({ type: 'state', state });

test('a lost background clears the state, and the next one gets no answer meant for it', async () => {
  const [first, second] = [fakePort(), fakePort()];
  const states = [];
  const connect = vi.fn().mockReturnValueOnce(first).mockReturnValueOnce(second);
  const send = followBackground(connect, (state) => states.push(state));
  first.tell(state('before'));
  const underWay = send('stop', { tabId: 1 });
  first.drop();
  const tooLate = send('answer', { id: 'old', agreed: true });
  vi.runAllTimers();
  second.tell(state('after'));
  expect(states).toEqual(['before', undefined, 'after']);
  expect(await Promise.all([underWay, tooLate])).toEqual([{ refusal: 'no_answer' }, { refusal: 'no_answer' }]);
  expect(first.postMessage).toHaveBeenCalledOnce();
  expect(second.postMessage).not.toHaveBeenCalled();
});

test('each command gets its own reply, in whatever order they come', async () => {
  const port = fakePort();
  const send = followBackground(() => port, vi.fn());
  const replies = [send('pair', { code: '', address: '' }), send('readAudit', null)];
  const [pair, read] = port.postMessage.mock.calls.map(([{ id }]) => id);
  port.tell({ type: 'reply', id: read, value: [] });
  port.tell({ type: 'reply', id: pair, refusal: 'malformed_code' });
  expect(await Promise.all(replies)).toEqual([{ refusal: 'malformed_code' }, { value: [] }]);
});

test('it tries again when connecting throws', () => {
  const port = fakePort();
  const connect = vi
    .fn(() => port)
    .mockImplementationOnce(() => {
      throw new Error('not ready');
    });
  const onState = vi.fn();
  followBackground(connect, onState);
  vi.runAllTimers();
  port.tell(state('ready'));
  expect(onState).toHaveBeenLastCalledWith('ready');
});
