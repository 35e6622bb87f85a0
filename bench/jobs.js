// The six jobs, for any tool. The page says what was pressed and typed, and the tool must be seen to tell that.
import assert from 'node:assert/strict';
import { countTokens } from 'gpt-tokenizer';
import { FIELDS } from './pages.js';
import { timeInTurns } from './timing.js';

const textOf = (told) => (typeof told === 'string' ? told : JSON.stringify(told));

function expectTold(tool, told, words) {
  assert(textOf(told).includes(words), `${tool.name} did not tell "${words}": ${textOf(told).slice(0, 600)}`);
}

function refOf(tool, seen, role, name) {
  return tool.refIn(seen, role, name) ?? assert.fail(`${tool.name} did not show the ${role} "${name}".`);
}

const pressed = (name, times) => `Count ${times}: ${name}.`;

const clickAndLearn = (name) => async (tool) => {
  const ref = refOf(tool, await tool.look(), 'button', name);
  return { run: () => tool.click(ref), tells: (round) => pressed(name, round + 1) };
};

async function fillAndLearn(tool) {
  const seen = await tool.look();
  const fields = FIELDS.map((name) => ({ name, ref: refOf(tool, seen, 'textbox', name) }));
  const button = refOf(tool, seen, 'button', 'Preview');
  const filled = (round) => fields.map((field) => ({ ...field, text: `${field.name} ${round + 1}` }));
  return {
    run: (round) => tool.fill(filled(round), button),
    tells: (round) => `${pressed('Preview', round + 1)} ${FIELDS.length} filled.`,
  };
}

/** No tool has to learn anything here, so the page is looked at once more in the end. */
const clickByName = (name) => async (tool) => {
  if (!tool.clickByName) return undefined;
  await tool.look();
  return {
    run: () => tool.clickByName(name),
    check: async (runs) => expectTold(tool, await tool.look(), pressed(name, runs)),
  };
};

const wholeGraph = (last) => (tool, url) => ({
  before: (round) => tool.visit(`${url}&round=${round}`),
  run: () => tool.lookWhole(),
  tells: () => last,
});

/** `goal` is the most that we may take of the fastest peer's time. Row 50 is within everyone's first look. */
export const JOBS = [
  { name: 'Click and learn, small form', goal: 0.5, rows: 0, rounds: 80, start: clickAndLearn('Preview') },
  { name: 'Fill ten fields, click and learn', goal: 0.5, rows: 0, rounds: 30, start: fillAndLearn },
  { name: 'Click and learn, 2,000 rows', goal: 0.05, rows: 2000, rounds: 30, start: clickAndLearn('Track 50') },
  { name: 'Click by role and name, 2,000 rows', goal: 0.2, rows: 2000, rounds: 30, start: clickByName('Track 1500') },
  { name: 'Whole graph, fresh page, 2,000 rows', goal: 0.5, rows: 2000, rounds: 7, start: wholeGraph('Track 2000') },
  { name: 'Click and learn, 20,000 rows', goal: 0.01, rows: 20_000, rounds: 20, start: clickAndLearn('Track 50') },
];

const ALLOWANCE_MS = 6000;

/** For each tool, its times and the tokens of its last answer; nothing for a peer that cannot do the job. */
export async function timeJob({ rows, rounds, start }, tools, pages) {
  const url = pages.urlOf('table', rows);
  const entries = [];
  for (const tool of tools) {
    const job = await tool
      .visit(url)
      .then(() => start(tool, url))
      .catch(async (error) => {
        if (tool === tools[0]) throw error;
        console.error(`${tool.name} could not look at the page, and is left out: ${error.message.slice(0, 300)}`);
        // It would keep its browser busy, and slow the others.
        await tool.close();
      });
    const entry = { tool, ...job };
    entry.after = (told, round) => {
      if (entry.tells) expectTold(tool, told, entry.tells(round));
      entry.told = told;
    };
    if (entry.run) entries.push(entry);
  }
  const times = await timeInTurns(entries, rounds, { rows, allowanceMs: ALLOWANCE_MS });
  for (const [at, entry] of entries.entries()) {
    await entry.check?.(times[at].runs);
    entry.result = { ...times[at], tokens: entry.tells && countTokens(textOf(entry.told)) };
  }
  return tools.map((tool) => entries.find((entry) => entry.tool === tool)?.result);
}
