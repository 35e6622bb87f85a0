// The benchmark. docs/speed.md has its method and its last figures.
import { writeFile } from 'node:fs/promises';
import { Argument, Option, program } from 'commander';
import { JOBS } from './jobs.js';
import { servePages } from './pages.js';
import { actions } from './parts/actions.js';
import { cost } from './parts/cost.js';
import { growth } from './parts/growth.js';
import { interfaces } from './parts/interfaces.js';
import { widgets, wiki } from './parts/real.js';
import { firefox, mcp, peers } from './parts/side-by-side.js';
import { start, width } from './parts/width.js';
import { writeIntoManual } from './report.js';

const USUAL = { peers, mcp, firefox, width, actions, start, growth, cost, interfaces };
const PARTS = { ...USUAL, widgets, wiki };
const NUMBERS = JOBS.map((_, at) => String(at + 1));

program
  .name('npm run bench --')
  .description('Prints times in ms, as the median and, in brackets, the 95th percentile.')
  .addArgument(new Argument('[parts...]', 'by default all but widgets and wiki').choices(Object.keys(PARTS)))
  .addOption(new Option('--jobs <numbers...>', 'for peers, mcp and firefox').choices(NUMBERS).default(NUMBERS, 'all'))
  .addOption(
    new Option('--browser <name>', 'for interfaces, actions, widgets and wiki')
      .choices(['chrome', 'firefox'])
      .default('chrome'),
  )
  .addOption(new Option('--write', 'put the tables and the chart into docs/speed.md').conflicts(['jobs', 'browser']))
  .parse();
const { jobs, browser, write } = program.opts();

const pages = await servePages();
const started = [];
const run = {
  pages,
  browser,
  jobs: jobs.map(Number),
  /** Closes it when the part ends. */
  using(tool) {
    started.push(tool);
    return tool;
  },
  saveChart: (svg) => write && writeFile('docs/speed.svg', svg),
};

try {
  for (const part of program.args.length > 0 ? program.args : Object.keys(USUAL)) {
    const text = await PARTS[part](run).finally(() =>
      Promise.allSettled(started.splice(0).map(({ close }) => close())),
    );
    console.log(`\n## ${part}\n\n${text}`);
    if (write) await writeIntoManual(part, text);
  }
} finally {
  pages.close();
}
