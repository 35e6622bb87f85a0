import { readFileSync } from 'node:fs';
import { expect } from 'vitest';
import { inEachBrowser } from '../support/browsers';
import { environmentFor, runScript, startMcp } from '../support/doors';
import { runProgram } from '../support/program';

const row = (name, price) =>
  `<tr><td>${name}<td>${price}<td><button onclick="basket.textContent = 'Basket: ' + ++count">Add</button>`;
const SHOP = `<script>document.title = 'Shop'; let count = 0</script><h1>Bulbs</h1><p id="basket">Basket: 0</p>
  <table>${row('Tulips', '4.50')}${row('Crocuses', '3.20')}</table>
  <p><label>Note <input></label><p><label><input type="checkbox"> Gift</label>
  <p><button onclick="done('ordered')">Place order</button>`;

const blocksOf = (page, language) =>
  [
    ...readFileSync(page === 'README' ? 'README.md' : `docs/${page}.md`, 'utf8').matchAll(/^```(\w+)\n(.*?)^```/gms),
  ].flatMap(([, kind, text]) => (kind === language ? text : []));

/** Runs each line after `prompt`, and expects the lines below it. Only references and the address may differ. */
async function replay(transcript, prompt, run) {
  const actual = new Map();
  const plain = (text) =>
    text
      .replace(/\b[a-z]{2,3}\d+\b/g, 'REF')
      .replace(/"http\S+"/, 'URL')
      .trim();
  for (const turn of `\n${transcript}`.split(`\n${prompt}`).slice(1)) {
    const [line, ...lines] = turn.split('\n');
    const reply = await run(line.replace(/kd\d+/g, (ref) => actual.get(ref)));
    expect(plain(reply), line).toBe(plain(lines.join('\n')));
    const refs = reply.match(/\b[a-z]{2,3}\d+\b/g);
    for (const [at, ref] of lines.join().match(/kd\d+/g)?.entries() ?? []) actual.set(ref, refs[at]);
  }
  expect(transcript).toContain(prompt);
}

inEachBrowser({}, (test) => {
  test("the client's examples print what their comments say", async ({ bridge, visit, reported }) => {
    const env = environmentFor(bridge);
    const examples = blocksOf('client', 'js');
    expect(examples).toHaveLength(3);
    for (const example of examples) {
      await visit(SHOP);
      const out = [...example.matchAll(/; \/\/ (.*\n)/g)].map(([, printed]) => printed).join('');
      expect(await runProgram(process.execPath, ['--input-type=module', '-e', example], env)).toEqual({
        code: 0,
        out,
        err: '',
      });
      await reported([]);
    }
  });

  test('the MCP conversation goes as shown', async ({ bridge, visit }) => {
    await visit(SHOP);
    expect(blocksOf('README', 'json')).toEqual([blocksOf('mcp', 'json')[0]]);
    const { args } = JSON.parse(blocksOf('mcp', 'json')[0]).mcpServers.browser;
    const { call } = await startMcp(environmentFor(bridge), args);
    await replay(blocksOf('mcp', 'text')[0], '> ', async (line) => {
      const [, tool, input] = /(\w+) (.*)/.exec(line);
      return (await call(tool, JSON.parse(input))).text;
    });
  });

  test.skipIf(process.platform === 'win32')("the shell's commands print what is shown", async ({ bridge, visit }) => {
    const env = environmentFor(bridge);
    for (const page of ['shell', 'README']) {
      await visit(SHOP);
      await replay(blocksOf(page, 'console')[0], '$ ', async (line) => (await runScript(line, env)).out);
    }
  });
});
