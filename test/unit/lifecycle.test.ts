import fc from 'fast-check';
import { expect, test } from 'vitest';
import { actionProgress } from '../../src/protocol/action';
import { Lifecycle } from '../../src/runtime/actions/lifecycle';
import { check } from '../support/properties';

const ENDS = ['succeeded', 'failed', 'cancelled'];

function after(...stages) {
  const events = [];
  const lifecycle = new Lifecycle('act_1', 'ui.activate', (type, payload) => events.push({ type, ...payload }));
  for (const stage of stages) lifecycle.enter(stage);
  return { lifecycle, events };
}

test('a confirmation is open only until the action moves on', () => {
  const { lifecycle, events } = after('resolving_target', 'checking_preconditions');
  lifecycle.requestConfirmation({ confirmationId: 'c1' });
  expect(events.slice(2)).toMatchObject([{ stage: 'awaiting_confirmation' }, { type: 'action.confirmation.request' }]);
  expect(lifecycle.confirmation).toEqual({ actionHandle: 'act_1', confirmationId: 'c1' });
  lifecycle.enter('executing');
  expect(lifecycle.confirmation).toBeUndefined();
});

test('nothing executes unchecked, and nothing executed succeeds unverified', () => {
  expect(() => after('resolving_target', 'executing')).toThrow('cannot go');
  const { lifecycle } = after('resolving_target', 'checking_preconditions', 'executing');
  expect(() => lifecycle.finish({ status: 'succeeded' })).toThrow('cannot go');
});

test('the first reason to cancel stands', () => {
  const { lifecycle } = after();
  lifecycle.cancel('First', 'agent');
  lifecycle.cancel('Second', 'stopped');
  expect(lifecycle.signal.reason.error).toMatchObject({ code: 'cancelled', detail: { reason: 'agent' } });
});

test('whatever is tried, there is one result and no event after it', () => {
  const move = fc.constantFrom(...actionProgress.shape.stage.options, ...ENDS);
  check(
    fc.property(fc.array(move, { maxLength: 40, size: 'max' }), (moves) => {
      const { lifecycle, events } = after();
      for (const each of [...moves, 'failed', 'resolving_target']) {
        try {
          if (ENDS.includes(each)) events.push(lifecycle.finish({ status: each }));
          else lifecycle.enter(each);
        } catch (error) {
          expect(error.message).toContain('cannot go');
        }
      }
      expect(events.filter(({ status }) => status)).toEqual([events.at(-1)]);
    }),
  );
});
