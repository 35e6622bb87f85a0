// Each file in tasks/ drives the app of the same name. A task is its steps, and then the state that the app must have.
import { readdirSync } from 'node:fs';
import { describe, expect } from 'vitest';
import { inEachBrowser } from '../support/browsers';
import { pagesOf } from './bundle';

const apps = readdirSync(new URL('apps', import.meta.url)).filter((file) => file.includes('.'));
const libraries = Object.entries(import.meta.glob('./tasks/*.js', { eager: true, import: 'default' }));
const bundles = new Map();

function bundle(app) {
  if (app && !bundles.has(app)) bundles.set(app, pagesOf(app));
  return bundles.get(app);
}

function listing({ elements }) {
  return elements.map(({ role, name = '', state }) => `${role}: ${name} ${JSON.stringify(state) ?? ''}`).join('\n');
}

inEachBrowser({}, (test) => {
  for (const [path, tasks] of libraries) {
    const library = path.match(/([\w-]+)\.js$/)[1];
    const app = apps.find((file) => file.split('.')[0] === library);

    describe(library, () => {
      // Loading takes longer than most tasks, so they share a page for as long as they pass.
      let isUsable = false;

      for (const [name, task] of Object.entries(tasks)) {
        test(name, async ({ agent, visit, site, annotate }) => {
          const state = () => Object.assign({}, ...site.reports());
          if (!isUsable) {
            const pages = await bundle(app);
            await visit(pages['/'], pages);
            await expect.poll(state, { timeout: 20_000, interval: 10 }).toHaveProperty('ready');
            // Tasks mostly wait for animations, which leaves time to bundle. The next test reports a failure.
            bundle(apps[apps.indexOf(app) + 1])?.catch(() => {});
          }
          isUsable = false;
          try {
            for (const { actionId, ref, args, extra, outcome } of task.slice(0, -1)) {
              const result = await agent.act(actionId, ref, args, extra);
              expect(result, `${actionId} ${ref?.name}: ${result.error?.message}`).toMatchObject(outcome);
            }
            const wanted = task.at(-1);
            const actual = () => Object.fromEntries(Object.keys(wanted).map((key) => [key, state()[key]]));
            await expect.poll(actual, { timeout: 2000, interval: 10, message: 'False result' }).toEqual(wanted);
          } catch (error) {
            await annotate(`${JSON.stringify(state())}\n${listing(await agent.graph())}`);
            throw error;
          }
          isUsable = true;
        });
      }
    });
  }
});
