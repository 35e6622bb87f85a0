import { describe, expect } from 'vitest';
import { css, role, stableId } from '../support/agent';
import { inEachBrowser } from '../support/browsers';
import { BRIEFLY, doubting, expecting, failed, SUCCEEDED } from '../support/outcomes';

const SECRETS = /tulip-77|904417|5555.?5555.?5555.?4444|nightshade/;
const VAULT = `<form><label>Passphrase <input id="pass" name="k" type="password" value="tulip-77"></label>
  <input aria-label="Code" autocomplete="one-time-code" value="904417">
  <input aria-label="Card" autocomplete="cc-number" value="5555555555554444"><input id="plain" aria-label="Note">
  <button type="button" onclick="pass.type = 'text'; done('shown')">Show</button><button>Pay now</button></form>
  <p>On file: 5555 5555 5555 4444</p>
  <ul><li>Recipe <b id="herb" data-uiap-sensitive>nightshade</b> <button aria-labelledby="herb">Copy</button>
  <li><a href="/next">Open <span data-uiap-sensitive>nightshade</span></a>
  <li><textarea data-uiap-sensitive>nightshade</textarea><select data-uiap-sensitive><option>nightshade</select></ul>`;

inEachBrowser({}, (test) => {
  describe('secrets', () => {
    test('none is in a graph, read, delta, preview, error or URL', async ({ agent, visit }) => {
      await visit(VAULT);
      await agent.send('web.observe.start');
      expect(await agent.act('ui.activate', role('button', 'Show'))).toMatchObject(SUCCEEDED);
      for (const { instanceId: value } of (await agent.graph()).elements)
        await agent.act('ui.read', { by: 'instanceId', value });
      expect((await agent.act('ui.read')).returnValue.text).toContain('Recipe');
      for (const selector of ['form', 'ul', '#herb']) await agent.act('ui.read', css(selector), null, BRIEFLY);
      await agent.act('ui.activate', role('button'), null, BRIEFLY);
      await agent.act('ui.choose', css('select'), { option: 'basil' }, BRIEFLY);
      expect(await agent.act('ui.activate', role('button', 'Pay now'))).toMatchObject({ ...SUCCEEDED, asked: [{}] });
      expect((await agent.graph()).route.url).toContain('?k=');
      expect(JSON.stringify(agent.received).match(new RegExp(`.{0,200}(${SECRETS.source})`))?.[0]).toBeUndefined();
    });

    test('one that a form puts in the address stays hidden on a page without that form', async ({ agent, visit }) => {
      await visit(
        '<form action="/in"><input type="password" name="word" value="tulip-77"><button>Log in</button></form>',
        {
          '/in': '<a href="#top">Top</a>',
        },
      );
      expect(await agent.act('ui.activate', role('button'))).toMatchObject(SUCCEEDED);
      expect((await agent.act('ui.read', role('link'))).returnValue.href).toContain('/in?word=');
      expect((await agent.graph()).route.url).toContain('/in?word=');
      expect(JSON.stringify(agent.received)).not.toMatch(SECRETS);
    });

    test('a right guess is answered like a wrong one', async ({ agent, visit }) => {
      await visit(VAULT);
      const found = async (ref) => (await agent.act('ui.read', ref, null, { timeoutMs: 300 })).status === 'succeeded';
      const holds = async (signal) => (await agent.act('x.wait', null, null, doubting(signal))).status === 'succeeded';
      const target = stableId('pass');
      const answers = {
        query: (await agent.graph({ query: 'nightshade' })).elements.length > 0,
        name: await found(role('link', 'nightshade')),
        within: await found(role('button', undefined, { within: 'nightshade' })),
        css: await found(css('input[value^="tulip"]')),
        has: await found(css('form:has([value^="tulip"]) #plain')),
        xpath: await found({ by: 'runtimeHint', xpath: '//li[contains(., "nightshade")]/button' }),
        card: await found({ by: 'runtimeHint', xpath: '//p[contains(., "5555 4444")]' }),
        value: await holds({ kind: 'value.equals', value: 'tulip-77', target }),
        state: await holds({ kind: 'element.state', state: { textValue: 'tulip-77' }, target }),
        text: await holds({ kind: 'text.visible', text: 'nightshade' }),
      };
      expect(Object.keys(answers).filter((probe) => answers[probe])).toEqual([]);
      expect(await agent.act('x.wait', null, null, expecting({ kind: 'text.visible', text: 'Recipe' }))).toMatchObject(
        SUCCEEDED,
      );
    });

    test('keys do not copy one into a plain field', async ({ agent, visit }) => {
      await visit(VAULT);
      const unchecked = { verification: { policy: 'none' } };
      for (const key of ['Control+a', 'Control+c'])
        await agent.act('x.pressKey', role('textbox', 'Code'), { key }, unchecked);
      await agent.act('x.pressKey', stableId('plain'), { key: 'Control+v' }, unchecked);
      expect((await agent.act('ui.read', stableId('plain'))).returnValue.value).toBe('');
    });
  });

  describe('sites', () => {
    const PRIVATE = `<title>Diary</title><button onclick="done('pressed')">Diary</button>`;

    test('going to another site asks first', async ({ agent, visit, site, reported }) => {
      await visit(({ foreign }) => `<a href="${foreign}/away">Neighbour</a>`, {
        '/away': ({ report }) => `${report('loaded')}`,
      });
      const deny = { answer: 'deny' };
      const denied = { status: 'cancelled', asked: [{ risk: { tags: ['site'] } }] };
      expect(await agent.act('ui.activate', role('link'), null, deny)).toMatchObject(denied);
      expect(await agent.act('nav.navigate', null, { url: `${site.foreign}/away` }, deny)).toMatchObject(denied);
      await reported([]);
    });

    test('a redirect to one tells only its origin', async ({ agent, visit, site, reported }) => {
      await visit('<a href="/out">Onward</a>', {
        '/out': ({ foreign }) => ({ status: 302, headers: { location: `${foreign}/diary` } }),
        '/diary': PRIVATE,
      });
      await agent.send('web.observe.start');
      await agent.act('ui.activate', role('link'));
      expect(await agent.graph()).toMatchObject({ route: { url: site.foreign }, elements: [] });
      expect(await agent.act('ui.activate', role('button'), null, BRIEFLY)).toMatchObject(
        failed('cross_origin_unavailable'),
      );
      expect(JSON.stringify(agent.received)).not.toMatch(/diary/i);
      await reported([]);
    });

    test('a frame from one is opaque', async ({ agent, visit, site, reported }) => {
      await visit(({ foreign }) => `<iframe src="${foreign}/diary"></iframe>`, { '/diary': PRIVATE });
      const frame = async () => (await agent.graph()).documents[1];
      await expect.poll(frame).toMatchObject({ origin: site.foreign, opaque: 'cross_origin' });
      const target = { expectedDocumentId: (await frame()).documentId };
      expect(await agent.act('ui.activate', role('button'), null, { target, ...BRIEFLY })).toMatchObject(
        failed('cross_origin_unavailable'),
      );
      await agent.act('ui.read');
      expect(JSON.stringify(agent.received)).not.toMatch(/diary/i);
      await reported([]);
    });
  });

  describe('frames', () => {
    test('nested frames of allowed sites read in order and take actions', async ({ agent, visit, reported }) => {
      await visit(
        ({ allowed }) => `<p>One</p><iframe src="${allowed}/outer" height="400" width="500"></iframe><p>Five</p>`,
        {
          '/outer': ({ home }) => `<p>Two</p><iframe src="${home}/inner"></iframe><p>Four</p>`,
          '/inner': `<button onclick="done('three')">Three</button>`,
        },
      );
      const names = async () => (await agent.graph()).elements.flatMap(({ name }) => name || []);
      await expect.poll(names).toEqual(['One', 'Two', 'Three', 'Four', 'Five']);
      expect(await agent.act('ui.activate', role('button', 'Three'))).toMatchObject(SUCCEEDED);
      await reported(['three']);
    });

    test('a cover over a frame protects what is in it', async ({ agent, visit, reported }) => {
      await visit('<iframe src="/inner"></iframe><div style="position:fixed;inset:0;background:#0008"></div>', {
        '/inner': `<button onclick="done('pressed')">Under</button>`,
      });
      await expect.poll(async () => (await agent.graph({ query: 'Under' })).elements).toHaveLength(1);
      expect(await agent.act('ui.activate', role('button'), null, BRIEFLY)).toMatchObject(
        failed('target_not_interactable'),
      );
      await reported([]);
    });

    test.for([
      ['in its parent', `<iframe srcdoc="<button onclick=&quot;parent.done('wet')&quot;>Go</button>"></iframe>`],
      [
        'in a frame',
        `<button onclick="frames[0].document.body.append('Wet')">Go</button><iframe src="/inner"></iframe>`,
      ],
      ['by loading its frame', `<iframe srcdoc="<a role=button href=/inner>Go</a>"></iframe>`],
    ])('a button whose effect shows %s succeeds', async ([, html], { agent, visit }) => {
      await visit(html, { '/inner': '<p>Dry</p>' });
      await expect
        .poll(async () => (await agent.graph()).elements.filter(({ name }) => name).length)
        .toBe(html.includes('src=') ? 2 : 1);
      expect(await agent.act('ui.activate', role('button', 'Go'))).toMatchObject(SUCCEEDED);
    });
  });
});
