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

test('a lost background clears the state, and the next one gets no answer meant for it', () => {
  const [first, second] = [fakePort(), fakePort()];
  const states = [];
  const connect = vi.fn().mockReturnValueOnce(first).mockReturnValueOnce(second);
  const send = followBackground(connect, (state) => states.push(state));
  first.tell('before');
  first.drop();
  send({ type: 'answer', id: 'old', agreed: true });
  vi.runAllTimers();
  second.tell('after');
  send({ type: 'share' });
  expect(states).toEqual(['before', undefined, 'after']);
  expect(first.postMessage).not.toHaveBeenCalled();
  expect(second.postMessage.mock.calls).toEqual([[{ type: 'share' }]]);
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
  port.tell('ready');
  expect(onState).toHaveBeenLastCalledWith('ready');
});
