// The ordinary build against a plain server, over TLS. Each test goes on from where the last one ended.
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { role } from '../support/agent';
import { inFirefox } from '../support/background';
import { testedBrowsers } from '../support/browsers';
import { SUCCEEDED } from '../support/outcomes';
import { OwnBrowser } from '../support/own-browser';
import { fill, press, textOf } from '../support/popup';
import { startSite } from '../support/site';
import { newCertificate, PATHS, RemoteController } from './remote-controller';

const POND = `<script>document.title = 'Pond'</script>
  <button onclick="done('fed')">Feed</button><button onclick="done('deleted')">Delete</button>`;
const PATIENTLY = { timeout: 20_000 };

/** As "Import" in Firefox's certificate manager does, for this profile alone. */
function trustInFirefox(browser, { base64 }) {
  const certificates = `Cc['@mozilla.org/security/x509certdb;1'].getService(Ci.nsIX509CertDB)`;
  return inFirefox(browser, `void ${certificates}.addCertFromBase64('${base64}', 'C,,')`);
}

describe.each(testedBrowsers)('%s', (name) => {
  let certificate, site, own, remote, settings, popup;

  const shows = (page, text) => expect.poll(() => textOf(page), PATIENTLY).toContain(text);
  const reported = (...all) => expect.poll(site.reports, PATIENTLY).toEqual(all);
  const click = (label, more) =>
    remote.type('action.request', { actionId: 'ui.activate', target: { ref: role('button', label) }, ...more });

  async function connect(fields) {
    for (const [label, text] of Object.entries(fields)) await fill(settings, label, text);
    await press(settings, 'Connect');
  }

  beforeAll(async () => {
    certificate = newCertificate();
    const args = name === 'chrome' ? [`--ignore-certificate-errors-spki-list=${certificate.keyHash}`] : [];
    [site, own] = await Promise.all([startSite(), OwnBrowser.start(name, { args })]);
    if (name === 'firefox') await trustInFirefox(own.browser, certificate.authority);
    site.serve({ '/': POND });
    remote = new RemoteController(own.folder);
  });

  afterAll(async () => {
    site?.close();
    await remote?.close();
    await own?.close();
  });

  test('it is added only with a trusted certificate, its token and its paths', { timeout: 120_000 }, async () => {
    await remote.start(newCertificate());
    settings = await own.open('options.html#controllers');
    await press(settings, 'Connect to a remote controller');
    await connect({ 'Name (optional)': 'Keeper', Address: `${remote.address}/agents/`, Token: 'wrong' });
    await shows(settings, 'trusts its certificate');
    await remote.start(certificate);
    await connect({});
    await shows(settings, 'The token is missing or was not accepted');
    await connect({ Token: remote.token });
    await shows(settings, 'not as a UIAP server');
    await connect({
      'Path for sessions': PATHS.sessions,
      'Path for messages': PATHS.messages,
      'Path for events': PATHS.events,
    });
    await shows(settings, 'Connected');

    expect(remote.messages).toMatchObject([{ type: 'session.initialize', source: { role: 'bridge' } }]);
    expect(await remote.type('web.state.get').next('error')).toMatchObject({ code: 'runtime_unavailable' });
  });

  test('it reads and acts in a shared tab, and only the person approves', async () => {
    popup = await own.openPopup();
    await own.visit(site.home);
    await shows(popup, 'Pond');
    await press(popup, 'Share this tab');
    await shows(popup, 'Take over');
    const { graph } = await remote.type('web.state.get').next('web.state.snapshot');
    expect(graph.elements).toMatchObject([{ name: 'Feed' }, { name: 'Delete' }]);

    const from = remote.messages.length;
    const deleting = click('Delete', { idempotencyKey: 'the one deletion' });
    const { actionHandle } = await deleting.next('action.confirmation.request');
    const granting = remote.type('action.confirmation.grant', { actionHandle });
    expect(await granting.next('error')).toMatchObject({ code: 'permission_denied' });
    await shows(popup, 'Keeper');
    await press(popup, 'Approve');
    expect(await deleting.next('action.result')).toMatchObject(SUCCEEDED);
    expect(remote.messages[from].type).toBe('action.accepted');
    await reported('deleted');
  });

  test('a dropped stream loses and doubles nothing, in either direction', async () => {
    const deleting = click('Delete');
    await deleting.next('action.confirmation.request');
    remote.cutOff();
    await shows(popup, 'Not reachable');
    await press(popup, 'Approve');
    await reported('deleted', 'deleted');
    click('Feed');
    remote.isCutOff = false;

    await expect.poll(() => remote.count('action.result'), PATIENTLY).toBe(3);
    await remote.type('session.ping').next('session.pong');
    expect(remote.messages.filter(({ type }) => type === 'action.result')).toMatchObject(
      Array(3).fill({ payload: SUCCEEDED }),
    );
    expect(remote.count('session.initialize')).toBe(1);
    await reported('deleted', 'deleted', 'fed');
  });

  test('after its restart the browser starts a new session, drops the open request, and keeps the keys', async () => {
    await click('Delete').next('action.confirmation.request');
    await remote.start(certificate);
    await expect.poll(() => remote.count('session.initialize'), PATIENTLY).toBe(2);
    await expect.poll(() => textOf(popup), PATIENTLY).not.toContain('Approve');

    const again = await click('Delete', { idempotencyKey: 'the one deletion' }).next('action.result');
    expect(again).toMatchObject({ ...SUCCEEDED, metadata: { replayed: true } });
    expect(await click('Feed').next('action.result')).toMatchObject(SUCCEEDED);
    await reported('deleted', 'deleted', 'fed', 'fed');
  });

  test('revoking it ends its session', async () => {
    await settings.bringToFront();
    await press(settings, 'Revoke');
    await press(settings, 'Revoke access');
    await expect.poll(() => remote.count('session.terminate')).toBe(1);
  });
});
