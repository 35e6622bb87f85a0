// The six jobs in turns: beside the peers, through MCP, and in Firefox beside Chromium.
import { chartOf } from '../chart.js';
import { JOBS, timeJob } from '../jobs.js';
import { table, verdict } from '../report.js';
import { shown } from '../timing.js';
import { startAgentBrowser } from '../tools/agent-browser.js';
import { startDevtoolsMcp, startPlaywrightMcp, startUiapMcp } from '../tools/mcp.js';
import { startPlaywright } from '../tools/playwright.js';
import { startUiap } from '../tools/uiap.js';

const MCP_GOAL = 0.5;
const FIREFOX_GOAL = 2;

/** The first tool is ours, and its ratio is to the fastest of the others. */
async function compare({ pages, using, jobs }, starters, goalOf) {
  const tools = [];
  for (const start of starters) tools.push(using(await start(pages.urlOf('table'))));
  const lines = [];
  for (const job of JOBS.filter((_, at) => jobs.includes(at + 1))) {
    console.error(`${job.name}…`);
    const results = await timeJob(job, tools, pages);
    const [ours, ...others] = results.flatMap((result) => result?.median ?? []);
    lines.push({ name: job.name, results, ratio: ours / Math.min(...others), goal: goalOf(job) });
  }
  const names = tools.map(({ name }) => name);
  const times = lines.map(({ name, results, ratio, goal }) => [
    name,
    ...results.map((result) => (result ? shown(result) : 'cannot')),
    ...(ratio > 0 ? [ratio.toPrecision(2), `${goal}, ${verdict(ratio <= goal)}`] : ['', 'no peer could']),
  ]);
  const tokens = lines
    .filter(({ results }) => results[0].tokens)
    .map(({ name, results }) => [name, ...results.map((result) => result?.tokens.toLocaleString('en') ?? '')]);
  return {
    times: table(['Job', ...names, 'Ratio', 'Goal'], times),
    tokens: table(['Tokens in the answer', ...names], tokens),
    chart: () =>
      chartOf(
        names,
        lines.map(({ name, results }) => ({ name, medians: results.map((result) => result?.median) })),
      ),
  };
}

export async function peers(run) {
  const { times, tokens, chart } = await compare(
    run,
    [startUiap, startPlaywright, startAgentBrowser],
    ({ goal }) => goal,
  );
  await run.saveChart(chart());
  return `${times}\n\n${tokens}`;
}

export async function mcp(run) {
  const { times, tokens } = await compare(run, [startUiapMcp, startPlaywrightMcp, startDevtoolsMcp], () => MCP_GOAL);
  return `${times}\n\n${tokens}`;
}

export async function firefox(run) {
  return (await compare(run, [(url) => startUiap(url, 'firefox'), startUiap], () => FIREFOX_GOAL)).times;
}
