import { describe, expect, test } from 'vitest';
import { judgeAddress, judgeEffect } from '../../../src/runtime/risk/judge';
import { effectOf } from './controls';

const judge = (line) => judgeEffect(effectOf(line));

describe('a control', () => {
  test.each([
    ['Delete account', 'delete'],
    ['Pay now', 'pay'],
    ['Place order', 'order'],
    ['Send message', 'send'],
    ['Publish post', 'publish'],
    ['Revoke access', 'access'],
    ['Change password', 'access'],
    ['Konto löschen', 'delete'],
    ['Jetzt bezahlen', 'pay'],
    ['Zahlungspflichtig bestellen', 'pay order'],
    ['Nachricht senden', 'send'],
    ['Beitrag veröffentlichen', 'publish'],
    ['Zugriff entziehen', 'access'],
    ['Passwort ändern', 'access'],
    ['Review and pay', 'pay'],
    ['ＤＥＬ\u200bETE', 'delete'],
    ['🗑️', 'delete'],
    ['OK | dialog=Delete this order?', 'delete'],
    ['Cancel | row=Order 4411', 'delete'],
    ['Delete | opens | post=/items', 'delete'],
    ['Details | role=link | href=/items/3/delete', 'delete'],
    ['Save | post=/items/3/delete', 'delete'],
    ['Save | post=/items/3 | fields=Delete all versions:checkbox', 'delete'],
    ['Confirm | post=/x | dialog=Delete account | fields=Name:text,Password:password', 'delete'],
    ['Frobnicate | hints=btn btn-danger', 'unknown'],
    ['Frobnicate | dialog=Three widgets Cancel Frobnicate', 'unknown'],
    ['OK | dialog=Frobnicate the widget?', 'unknown'],
    ['OK | dialog=Widgets, 12 € a month', 'pay'],
    ['Frobnicate my subscription', 'order'],
    ['Disable sprockets', 'delete'],
    ['Get paid now', 'pay'],
    ['Download for $9.99', 'pay'],
    ['Pause all ads', 'delete'],
    ['Validate | dialog=Process all quantities now?', 'unknown'],
    ['Create topic | heading=Create a new topic', 'publish'],
    ['Turn off | dialog=Turn off two-step verification?', 'delete'],
    ['Hide my profile | gesture=change | role=switch', 'access'],
    ['Block | role=link | href=/users/4/block', 'access'],
    ['OK | dialog=Die Dateien werden gelöscht', 'delete'],
    ['Sí, elimínalo | lang=es', 'delete'],
    ['Je commande | lang=fr', 'order'],
    ['Paket dazubuchen | lang=de', 'order'],
    ['Zahnrad polieren | lang=de', 'unknown'],
    ['Account opheffen | lang=nl', 'unknown'],
    ['Pflegevertrag abschließen', 'order'],
    ['shelf delete All', 'delete'],
    ['Frobnicate | post=/x', 'unknown'],
    ['Portrait | gesture=upload', 'upload'],
    ['Show details | declared=confirm', 'declared'],
    ['Note | gesture=type | declared=confirm', 'declared'],
  ])('asks: %s', (line, tags) => {
    expect(judge(line)).toMatchObject({ level: 'confirm', tags: tags.split(' ') });
  });

  test.each([
    'Clear filters',
    'Sort order',
    'Payment history | role=link | href=/payments',
    'Delete | opens',
    'Delete everything | gesture=type',
    'No, keep it | dialog=Delete this order?',
    'Sign in',
    'Sign in | post=/session | fields=Email:email,Password:password',
    'Save | post=/items/3 | fields=Delete all versions:checkbox!',
    'Submit | search=/find',
    'Search lamps | role=searchbox | enter',
    'In stock | gesture=change | role=checkbox',
    'Unlock | post=/lock | fields=Password:password',
    'Save | post=/wiki | heading=Security | fields=Text:textarea',
    'Frobnicate | hints=btn aria-invalid:border-destructive',
    'Under $25',
    'Order #4411 | role=link | href=/order/4411',
    'Add to cart $12',
    'Save | heading=Part',
    'Forecast | hints=cursor-pointer truncate',
    'Remove | heading=Your cart',
    'Email | role=textbox | enter',
    'Verkaufszahlen | lang=de',
    'Commandes | lang=fr',
    'Stop animation',
    'Pin',
    'Next',
    'Preview',
    'Ring',
    'Track 12',
    'Spin',
    'More',
    'Copy',
    'Count',
    'Ring the bell',
  ])('does not ask: %s', (line) => {
    expect(judge(line)).toEqual({ level: 'safe' });
  });

  test('keeps its own tags when the page declares a risk too', () => {
    expect(judge('Delete | declared=confirm').tags).toEqual(['delete', 'declared']);
  });

  test.each(['press', 'change', 'type', 'upload', 'drop'])('is blocked for %s when the page says so', (gesture) => {
    expect(judge(`Show | gesture=${gesture} | declared=blocked`).level).toBe('blocked');
  });

  test('asks if its name is too long to read, and none of it is quoted', () => {
    const risk = judge(`Show ${'zebra '.repeat(200_000)}`);
    expect(risk.tags).toEqual(['unknown']);
    expect(risk.reason).not.toContain('zebra');
  });
});

describe('an address', () => {
  const judgePath = (path) => judgeAddress(new URL(path, 'https://app.example'));

  test.each([
    ['/items/3/delete', 'delete'],
    ['/articles/7/delete', 'delete'],
    ['/deleteuser.php?id=3', 'delete'],
    ['/api/removeMember', 'delete'],
    ['/items?delete=3', 'delete'],
    ['/%64elete/%zz', 'delete'],
    ['/eintrag/3/löschen', 'delete'],
    ['/#/items/3/delete', 'delete'],
    ['/index.php?action=pay', 'pay'],
    ['/users/sign_out', 'access'],
  ])('asks: %s', (path, tag) => {
    expect(judgePath(path)).toMatchObject({ level: 'confirm', tags: [tag] });
  });

  test.each([
    '/search?q=delete',
    '/login?next=/logout',
    '/docs/api/delete',
    '/wiki/Delete',
    '/questions/4/how-do-i-delete-a-branch',
    '/items/deleted',
    '/items?delete=0',
    '/manual#delete',
    'https://pay.example/',
  ])('does not ask: %s', (path) => {
    expect(judgePath(path)).toEqual({ level: 'safe' });
  });
});
