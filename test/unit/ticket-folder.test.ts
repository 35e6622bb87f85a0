import { beforeEach, expect, test } from 'vitest';
import { TicketFolder } from '../../src/cli/shell/ticket-folder';
import { scratchHome } from '../support/own-relay';

const TICKET = { sessionId: 'sess_1', resumeToken: 'resume', heartbeatMs: 15_000 };
const inNewCommand = () => new TicketFolder(['127.0.0.1:17811', '', '']);

beforeEach(() => void scratchHome());

test('the first claim holds for every command', () => {
  inNewCommand().claim(TICKET);
  expect(inNewCommand().claim({ ...TICKET, sessionId: 'sess_2' })).toMatchObject(TICKET);
});

test('the next command learns the cursor and a lost tab, also where the news is shorter than the last', () => {
  inNewCommand().claim(TICKET);
  inNewCommand().update({ ...TICKET, cursor: 'abcdef-1000' }, false);
  inNewCommand().update({ ...TICKET, cursor: 'abcdef-7' }, true);
  const next = inNewCommand();
  expect([next.read().cursor, next.hasLostTab]).toEqual(['abcdef-7', true]);
});

test("a slow command's cursor is not taken for that of a newer session", () => {
  const slow = inNewCommand();
  slow.claim(TICKET);
  inNewCommand().remove(TICKET);
  inNewCommand().claim({ ...TICKET, sessionId: 'sess_2' });
  slow.update({ ...TICKET, cursor: 'abcdef-7' }, true);
  expect(inNewCommand().read()).toMatchObject({ sessionId: 'sess_2', cursor: undefined });
});
