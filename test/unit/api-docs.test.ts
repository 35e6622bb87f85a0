import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { openApi } from '../../src/binding/openapi';
import { Author } from '../../src/protocol/envelope';
import { messageSchema } from '../../src/protocol/json-schema';
import { describedBy } from '../support/described';

/** As Biome lays it out, so that the files pass its check. */
const written = (description) =>
  execFileSync(process.execPath, ['node_modules/@biomejs/biome/bin/biome', 'format', '--stdin-file-path=any.json'], {
    input: JSON.stringify(description),
    encoding: 'utf8',
  });

test('the published descriptions are those of the Zod schemas; "npm run docs" rewrites them', async () => {
  await expect(written(openApi())).toMatchFileSnapshot('../../docs/openapi.json');
  await expect(written(messageSchema())).toMatchFileSnapshot('../../docs/uiap.schema.json');
});

test('the schema takes and refuses the requests that the runtime does', () => {
  const faultsOf = describedBy(JSON.stringify(messageSchema()));
  const author = new Author({ role: 'agent', id: 'test' });
  const fits = (payload, type = 'action.request') => faultsOf(author.request(type, payload)).length === 0;
  const typing = { actionId: 'ui.enterText', target: { ref: { by: 'semantic', role: 'textbox' } } };

  expect(fits({ ...typing, args: { text: 'rye' }, unknown: 1 })).toBe(true);
  expect(fits({ actionId: 'ui.read' })).toBe(true);
  expect(fits({ actionId: 'shelf.label', args: { text: 1 } })).toBe(true);
  expect(fits(typing)).toBe(false);
  expect(fits({ ...typing, args: { text: 1 } })).toBe(false);
  expect(fits({ actionId: 'x.batch', args: { steps: [typing] } })).toBe(false);
  expect(fits({ actionId: 'ui.read', target: { ref: { by: 'colour' } } })).toBe(false);
  expect(fits({ maxElements: 0 }, 'web.state.get')).toBe(false);
  expect(fits({}, 'web.state.put')).toBe(false);
});
