import { expect, test } from 'vitest';
import { checkInput } from '../../src/runtime/operations/app';

test("a page's schema cannot stall the background", () => {
  const endless = '^(a+)+$';
  const text = `${'a'.repeat(60)}!`;
  const input = {
    type: 'object',
    properties: { pattern: { type: 'string', pattern: endless } },
    patternProperties: { [endless]: {} },
  };
  expect(() => checkInput({ input }, { pattern: text, [text]: 1 }, 'args')).not.toThrow();
  expect(() => checkInput({ input }, { pattern: 5 }, 'args')).toThrow('args.pattern');

  const twice = (at) => ({ anyOf: Array(2).fill({ $ref: `#/$defs/${at}` }) });
  const $defs = { ...Array.from({ length: 60 }, (_, at) => twice(at + 1)), 60: { type: 'string' } };
  expect(() => checkInput({ input: { ...twice(0), $defs } }, 5, 'args')).toThrow('cannot be read');
});
