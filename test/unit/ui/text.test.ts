import { expect, test } from 'vitest';
import { displayText } from '../../../src/ui/text';

test.each([
  ['a direction override', 'a\u202efdp.exe', 'a\ufffdfdp.exe'],
  ['an isolate, a control and a tag character', '\u2067a\u0008b\u{e0041}', '\ufffda\ufffdb\ufffd'],
  ['a blank letter', 'a\u3164b', 'a\ufffdb'],
  ['line breaks', ' a\n\n\u2028b ', 'a b'],
  ['a pile of accents', `a${'\u0301'.repeat(50)}`, 'a\u0301\u0301\u0301'],
])('%s cannot disguise text', (_, text, shown) => {
  expect(displayText(text, 100).shown).toBe(shown);
});

test.each(['Löschen', 'می\u200cخواهم', '👩\u200d💻 ❤\ufe0f'])('honest text stays as it is: %s', (text) => {
  expect(displayText(text, 100)).toEqual({ shown: text, omitted: 0 });
});

test('long text is cut between characters, and the rest is counted', () => {
  expect(displayText('abc😀def', 4)).toEqual({ shown: 'abc…', omitted: 5 });
});
