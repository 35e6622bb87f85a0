import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { countTokens } from 'gpt-tokenizer';
import { describe, expect, onTestFinished, test } from 'vitest';
import { readCommandLine, shellCommandIn } from '../../src/cli/shell/command-line';
import { COMMANDS } from '../../src/cli/shell/commands';
import { callTool, TOOLS } from '../../src/tools';
import { Connection } from '../../src/tools/connection';
import { References } from '../../src/tools/references';
import { ScriptedRelay } from '../support/scripted-relay';

function scratchFile() {
  const folder = mkdtempSync(join(tmpdir(), 'references-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return join(folder, 'table');
}

function start() {
  const relay = new ScriptedRelay();
  const connection = new Connection(relay.options);
  onTestFinished(() => connection.release());
  const { signal } = new AbortController();
  const call = { connection, references: new References(scratchFile()), signal, onWait() {}, spell: (tool) => tool };
  const run = (name, args = {}) =>
    callTool(
      TOOLS.find((tool) => tool.name === name),
      args,
      call,
    );
  return { relay, run };
}

describe('references', () => {
  test('are never shared by two documents, whichever process gives or takes them', () => {
    const path = scratchFile();
    const processes = [new References(path), new References(path)];
    const ids = Array.from({ length: 1500 }, (_, at) => `${(at * 7919).toString(36).padStart(5, '0')}-12`);
    const given = ids.map((id, at) => processes[at % 2].of(id));
    expect(new Set(given).size).toBe(ids.length);
    expect(Math.max(...given.map(({ length }) => length))).toBeLessThanOrEqual(7);
    const later = new References(path);
    expect(given.map((ref) => later.resolve(` [ref=${ref.toUpperCase()}]`))).toEqual(ids);
  });

  test('are whole ids where the table cannot be written', () => {
    const file = scratchFile();
    writeFileSync(file, '');
    const references = new References(join(file, 'table'));
    expect(references.resolve(references.of('abc12-7'))).toBe('abc12-7');
  });
});

describe('budgets', () => {
  const from = (first, count) => fc.nat(count - 1).map((at) => String.fromCodePoint(first + at));
  const SCRIPTS = {
    letters: from(0x61, 26),
    base64: fc.constantFrom(...'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/'),
    digits: fc.constantFrom(...'0123456789 '),
    Cyrillic: from(0x410, 64),
    Han: from(0x4e00, 20_000),
    'rare Han': from(0x20000, 40_000),
    emoji: from(0x1f300, 700),
    controls: from(0, 32),
  };

  test.each(Object.entries(SCRIPTS))('hold for random %s', async (_, unit) => {
    const { relay, run } = start();
    const texts = (length, numRuns) =>
      fc.sample(fc.string({ unit, minLength: length, maxLength: length }), { seed: 1, numRuns });
    const elementsOf = (names) =>
      names.map((name, at) => ({
        instanceId: `abcde-${at}`,
        rowId: `r${at >> 2}`,
        role: at % 4 ? 'text' : 'link',
        name,
      }));
    const [long] = texts(30_000, 1);
    const route = { url: long, title: long };
    let elements = elementsOf(texts(12, 600));
    relay.replies['web.state.get'] = ({ maxElements = 500 }) => ({
      graph: { route: { url: '/', title: '' }, documents: [], scopes: [], elements: elements.slice(0, maxElements) },
    });
    expect(countTokens((await run('snapshot')).text)).toBeLessThanOrEqual(4000);

    elements = elementsOf(Array(80).fill(long));
    const changes = { route, added: elements, removed: elements, toasts: Array(100).fill(long) };
    const error = { code: 'verification_failed', message: `${JSON.stringify(long)} ${long}` };
    const outcomes = [{ returnValue: { text: long } }, { status: 'failed', error, metadata: { changes } }];
    relay.onAction = (handle) => relay.finish(handle, outcomes.shift());
    for (const { text } of [await run('snapshot'), await run('read'), await run('press', { key: 'a' })]) {
      expect(text).toMatch(/^(?:Page|Text|Failed)/);
      expect(countTokens(text)).toBeLessThanOrEqual(20_000);
    }
  });
});

test('a scroll says when it has reached the end, and when it could not move', async () => {
  const { relay, run } = start();
  const outcomes = [{ returnValue: { atEnd: true } }, { sideEffectState: 'none', returnValue: { atEnd: true } }];
  relay.onAction = (handle) => relay.finish(handle, outcomes.shift());
  const scroll = async () => (await run('act', { action: 'ui.scroll', args: { direction: 'down' } })).text;
  expect(await scroll()).toMatch(/^Scrolled.*at the end$/s);
  expect(await scroll()).toMatch(/^Nothing to do: it scrolls no further/);
});

test.each([
  ['click', {}, 'Say which element'],
  ['click', { selector: '#a' }, 'no argument "selector". There are: ref, role'],
  ['click', { ref: 'e12' }, 'no reference from a snapshot'],
  ['click', { role: {} }, 'role must be text'],
  ['click', { role: 'button', dialog: 'ok' }, 'one of: accept, dismiss'],
  ['type', { role: 'textbox' }, 'text is missing'],
  ['fill', { fields: '[1' }, 'a JSON object'],
  ['snapshot', { cursor: '\n?' }, 'not from a snapshot'],
  ['wait', {}, 'what to wait for'],
])('%s %j gets one clear line, and sends nothing', async (tool, args, why) => {
  const { relay, run } = start();
  const { outcome, text } = await run(tool, args);
  expect([outcome, text.split('\n')]).toEqual(['misused', [expect.stringContaining(why)]]);
  expect(relay.requests).toEqual([]);
});

test.each([
  [1, 'done'],
  [2, 'failed'],
])('after a lost session, with %i tabs shared, a click is %s', async (count, outcome) => {
  const { relay, run } = start();
  relay.onAction = (handle) => relay.finish(handle, { returnValue: { tabs: Array(count).fill({}) } });
  await run('click', { role: 'button' });
  relay.sessions.clear();
  expect(await run('click', { role: 'button' })).toMatchObject({ outcome });
  const clicks = [...relay.actions.values()].filter(({ request }) => request.actionId === 'ui.activate');
  expect(clicks).toHaveLength(outcome === 'done' ? 2 : 1);
});

describe('a command line', () => {
  async function argumentsOf(args) {
    const command = shellCommandIn(args);
    const { words, flags } = readCommandLine(command, args);
    return command.read(words, flags);
  }

  test.each([
    [['click', 'kd12'], { ref: 'kd12' }],
    [['click', 'Search'], { name: 'Search' }],
    [['--json', 'Click', 'Button', 'Log', 'in', '--within=A'], { role: 'Button', name: 'Log in', within: 'A' }],
    [['type', 'Amount', '-5'], { name: 'Amount', text: '-5' }],
    [['type', 'textbox', '', '- a -- b', '--submit'], { role: 'textbox', name: '', text: '- a -- b', submit: true }],
    [['type', '--ref', 'kd1', '--', '--help'], { ref: 'kd1', text: '--help' }],
    [['choose', 'kd1', '--option', 'A', '--option', 'B'], { ref: 'kd1', option: ['A', 'B'] }],
    [['fill', 'Sum=1+1=2'], { fields: { Sum: '1+1=2' } }],
  ])('%j is read', async (args, expected) => {
    expect(await argumentsOf(args)).toEqual(expected);
  });

  test.each([
    [['type', 'Name', 'Ada', 'Lovelace'], 'Put quotes'],
    [['type', 'Ada'], 'Give an element'],
    [['click', '--name', '--json'], '--name needs a value'],
    [['click', 'Save', '-x'], 'no flag "-x"'],
    [['navigate', 'a', 'b'], '"b" is one word too many'],
    [['upload', 'kd1', 'no such file'], 'ENOENT'],
  ])('%j is refused', async (args, why) => {
    await expect(argumentsOf(args)).rejects.toThrow(why);
  });

  test("the help's examples are read", async () => {
    for (const example of COMMANDS.flatMap(({ name, examples }) => (name === 'upload' ? [] : examples))) {
      const args = example.match(/"[^"]*"|'[^']*'|\S+/g).map((word) => word.replace(/^["']|["']$/g, ''));
      await expect(argumentsOf(args), example).resolves.toBeDefined();
    }
  });
});
