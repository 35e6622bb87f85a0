// The promises, as what must hold at the end of every schedule. Each gives a line for each breach.
import type { Envelope } from '../../src/protocol/envelope';
import type { Knowledge, Side } from './servers';

/** What the agent wanted once, and what it learnt of each try. Only tries under one idempotency key repeat a doubt. */
export interface Wish {
  buttons: string[];
  tries: Knowledge[];
}

export function untruths({ buttons, tries }: Wish, presses: Map<string, number>): string[] {
  const pressed = buttons.filter((name) => presses.has(name));
  const last = tries.at(-1);
  const claims = [
    buttons.some((name) => (presses.get(name) ?? 0) > 1) && 'was pressed twice',
    tries.every(({ sideEffectState }) => sideEffectState === 'none') &&
      pressed.length > 0 &&
      'acted, but "none" was told',
    tries.some(({ sideEffectState }) => sideEffectState === 'applied') &&
      pressed.length === 0 &&
      'did nothing, but "applied" was told',
    last?.result?.status === 'succeeded' && pressed.length < buttons.length && 'succeeded without its effect',
  ];
  return claims.flatMap((claim) => (claim ? `${buttons} ${claim}` : []));
}

/** Within the life of one relay, cursors count up by one and no event comes twice. */
export function streamBreaks(heard: Side['heard']): string[] {
  const last = new Map<string, number>();
  const seen = new Set<string>();
  return heard.flatMap(({ event, cursor = '' }) => {
    const [epoch = '', place] = cursor.split('-');
    const expected = last.get(epoch);
    const isRepeat = seen.has(epoch + event.id);
    seen.add(epoch + event.id);
    if (place) last.set(epoch, Number(place) + 1);
    if (isRepeat) return `${event.type} ${event.id} came twice`;
    return expected === undefined || expected === Number(place) ? [] : `the stream jumped from ${expected} to ${place}`;
  });
}

/** What was heard of one background's session is the start of what it emitted. Results that a later one retells aside. */
export function omissions(emitted: Envelope[][], heard: Side['heard']): string[] {
  const places = new Map(heard.map(({ event }, at) => [event.id, at]));
  return emitted.flatMap((events) => {
    const latest = new Map<string | undefined, number>();
    return events.flatMap(({ id, type, sessionId }) => {
      if (type === 'action.result') return [];
      const [before = -1, at = Number.POSITIVE_INFINITY] = [latest.get(sessionId), places.get(id)];
      latest.set(sessionId, at);
      return at < before ? `${type} ${id} came after a gap, or out of order` : [];
    });
  });
}

/** A result that is told again after a restart has the first one's id, and no background tells two. */
export function secondResults(emitted: Envelope[][]): string[] {
  return emitted.flatMap((events) => {
    const handles = events.filter(({ type }) => type === 'action.result').map(({ payload }) => payload.actionHandle);
    const ids = events.filter(
      ({ type, id, payload }) => type === 'action.result' && id !== `${payload.actionHandle}.result`,
    );
    return new Set(handles).size < handles.length || ids.length > 0 ? 'an action had two results' : [];
  });
}
