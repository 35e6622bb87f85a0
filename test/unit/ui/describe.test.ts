import { expect, test } from 'vitest';
import english from '../../../public/_locales/en/messages.json';
import { riskTags } from '../../../src/protocol/risk-tags';
import { destinationOf, intentOf, reasonsOf, valuesOf } from '../../../src/ui/prompts/describe';

const request = (preview, actionId = 'ui.activate') => ({
  actionId,
  preview: { origin: 'https://a.example', ...preview },
});

test.each(riskTags)('the tag %s has a reason of its own', (tag) => {
  expect(reasonsOf({ risk: { tags: [tag] } })).toEqual([`why_${tag}`]);
  expect(english).toHaveProperty(`why_${tag}`);
});

test('an unknown tag still gives a reason', () => {
  expect(reasonsOf({ risk: { tags: ['novel'] } })).toEqual(['why_other']);
});

test('an action without a sentence is told by its summary', () => {
  expect(intentOf(request({ summary: 'Void it' }, 'constructor'))).toEqual({ key: 'wants_other', subject: 'Void it' });
});

test('the destination is the real host, not a user name that looks like one', () => {
  expect(destinationOf(request({ args: { url: 'https://a.example@b.example/' } }))).toBe('https://b.example');
  expect(destinationOf(request({ args: { url: 'https://a.example/next' } }))).toBeUndefined();
});

test("an app action's input is the agent's word, even where it is named like an argument of ours", () => {
  const invoke = request({ args: { action: 'invoice.void', input: { checked: true } } }, 'app.invoke');
  expect(intentOf(invoke)).toEqual({ key: 'wants_app', subject: 'invoice.void' });
  expect(valuesOf(invoke)).toEqual([{ name: 'checked', value: 'true' }]);
});

test('files show by name, and empty fields come last', () => {
  const args = { files: [{ name: 'a.txt', base64: 'AAAA' }, { name: 'b.txt' }] };
  const fields = [{ name: 'Coupon', value: '' }, { name: 'Card' }];
  expect(valuesOf(request({ args, fields }))).toEqual([
    { label: 'arg_files', value: 'a.txt' },
    { label: 'arg_files', value: 'b.txt' },
    { name: 'Card' },
    { name: 'Coupon', value: '' },
  ]);
});
