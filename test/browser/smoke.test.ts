import { expect } from 'vitest';
import { role } from '../support/agent';
import { inEachBrowser } from '../support/browsers';

inEachBrowser({ popup: true }, (test) => {
  test('an agent reads the page and presses a button', async ({ agent, visit, reported }) => {
    await visit(`<button onclick="done('watered')">Water</button>`);
    const { elements } = await agent.graph();
    expect(elements).toContainEqual(expect.objectContaining({ role: 'button', name: 'Water' }));

    const result = await agent.act('ui.activate', role('button', 'Water'));

    expect(result).toMatchObject({ status: 'succeeded', asked: [] });
    await reported(['watered']);
  });

  test("the popup shows the shared tab's site", async ({ popup }) => {
    await expect.poll(() => popup.evaluate(() => document.body.innerText)).toContain('127.0.0.1');
  });
});
