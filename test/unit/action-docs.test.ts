import { expect, test } from 'vitest';
import { executionMode } from '../../src/protocol/action';
import { capabilities } from '../../src/runtime/capabilities';

const HEAD = `# Actions

\`npm run docs\` writes this page from the descriptors that \`capabilities.get\` gives. An argument with \`?\` may be left
out. A \`ref\` is a [target](protocol.md#targets), \`dialog\` answers a native [dialog](browsers.md#tabs-downloads-and-dialogs),
and [modes](browsers.md#execution-modes) are listed where there is more than \`semanticUi\`.

| Action | What it does | Target | \`args\` | Modes |
|---|---|---|---|---|
`;

function typeOf(schema, name) {
  if (schema.oneOf && name === 'to') return 'ref';
  if (name === 'steps') return 'action payload[]';
  if (schema.enum) return schema.enum.map((each) => JSON.stringify(each)).join(' \\| ');
  if (schema.anyOf) return [...new Set(schema.anyOf.map((each) => typeOf(each)))].join(' \\| ');
  if (schema.items) return schema.items.anyOf ? `(${typeOf(schema.items)})[]` : `${typeOf(schema.items)}[]`;
  if (schema.properties)
    return `{${Object.keys(schema.properties)
      .map((key) => nameIn(schema, key))
      .join(', ')}}`;
  return (
    [schema.type].flat().join(' \\| ') + (schema.default === undefined ? '' : ` = ${JSON.stringify(schema.default)}`)
  );
}

const nameIn = ({ required = [] }, name) => (required.includes(name) ? name : `${name}?`);

function rowOf({ id, description, target, argsSchema, executionModes }) {
  const args = Object.entries(argsSchema.properties).map(
    ([name, each]) => `\`${nameIn(argsSchema, name)}: ${typeOf(each, name)}\``,
  );
  const modes = executionModes.join(', ').replace(/^semanticUi$/, '');
  return `| \`${id}\` | ${description} | ${target} | ${args.join('<br>')} | ${modes} |\n`;
}

test('the manual lists every action as its descriptor has it', async () => {
  const { actions } = await capabilities(executionMode.options, undefined);
  await expect(HEAD + actions.map(rowOf).join('')).toMatchFileSnapshot('../../docs/actions.md');
});
