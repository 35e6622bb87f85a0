import { expect, onTestFinished, test } from 'vitest';
import { byRole, connect } from '../../src/client';
import { testedBrowsers } from '../support/browsers';
import { OwnBrowser, pair } from '../support/own-browser';
import { jsonOf, scratchHome } from '../support/own-relay';
import { press, textOf } from '../support/popup';
import { startSite } from '../support/site';

const PATIENTLY = { timeout: 30_000 };

test('two browsers share a relay, and each session stays in its own through a kill of that relay', async () => {
  scratchHome();
  const site = await startSite();
  onTestFinished(site.close);
  site.serve({
    '/': `<script>document.title = 'Garden'</script><button onclick="done(location.search)">Rake</button>`,
  });
  const { baseUrl } = await jsonOf('serve', '--detach', '--port', '0');

  for (const [index, name] of [testedBrowsers[0], testedBrowsers.at(-1)].entries()) {
    const own = await OwnBrowser.start(name);
    onTestFinished(() => own.close());
    const popup = await own.openPopup();
    await pair(popup, { code: (await jsonOf('pair')).code, address: baseUrl });
    await own.visit(`${site.home}/?${index}`);
    await expect.poll(() => textOf(popup), PATIENTLY).toContain('Garden');
    await press(popup, 'Share this tab');
  }
  const sharing = async () => (await jsonOf('status')).browsers.map((browser) => browser.sharing);
  await expect.poll(sharing, PATIENTLY).toEqual([true, true]);
  const { browsers, pid } = await jsonOf('status');

  await expect(connect()).rejects.toThrow('Several browsers are connected');
  const clients = await Promise.all(browsers.map(({ name }) => connect({ browser: name.toUpperCase(), renew: false })));
  onTestFinished(async () => void (await Promise.all(clients.map((client) => client.close()))));
  process.kill(pid, 'SIGKILL');
  await jsonOf('serve', '--detach');
  for (const client of clients.toReversed()) {
    const { status } = await client.act({ actionId: 'ui.activate', target: byRole('button', 'Rake') });
    expect(status).toBe('succeeded');
  }
  await expect.poll(site.reports).toEqual(['?1', '?0']);
}, 180_000);
