// Every screen in every state. A scene's `act` brings it to what only a press can show.
import { riskTags } from '../../../src/protocol/risk-tags';
import { fill, press } from '../../support/popup';
import {
  AGENT,
  confirmation,
  entries,
  entry,
  FRESH,
  HOSTILE,
  handoff,
  LONG_ORIGIN,
  PAIRED,
  RELAY,
  REMOTE,
  SHARING,
  TAB,
  TO_NEW_SITE,
  waiting,
} from './states';

const popup = (state, more = {}) => ({ page: 'popup.html', state, ...more });
const options = (view, state, more = {}) => ({ page: `options.html#${view}`, state, ...more });
const welcome = (state, more = {}) => ({ page: 'welcome.html', state, ...more });
const pressing = (label) => ({ act: (page, say) => press(page, say(label)) });
const logOf = (value) => ({ replies: { readAudit: { value } } });

const BROKEN = [
  { ...RELAY, state: 'refused' },
  { ...REMOTE, state: 'unreachable' },
  { ...RELAY, id: 'second', name: 'Second relay', state: 'stranger' },
];
const TWO_CONTROLLERS = { ...PAIRED, controllers: [RELAY, { ...REMOTE, approves: true }] };
const HOSTILE_ENTRY = entry(1, { agent: HOSTILE, actionId: HOSTILE, target: { name: HOSTILE, row: HOSTILE } });
const running = (stage, id) => ({ ...entry(1), id, tabId: 1, stage });

export const scenes = {
  'popup-away': popup(undefined),
  'popup-unpaired': popup(FRESH),
  'popup-wrong-code': popup(FRESH, { replies: { pair: { refusal: 'wrong_code' } }, ...pressing('pair') }),
  'popup-paired': popup(PAIRED),
  'popup-restricted': popup({
    ...PAIRED,
    strictness: 'read_only',
    controllers: [{ ...RELAY, state: 'connecting' }],
    activeTab: { tabId: 1, title: 'Extensions', refusal: 'restricted_page' },
  }),
  'popup-no-access': popup({
    ...PAIRED,
    hasHostAccess: false,
    activeTab: { ...FRESH.activeTab, refusal: 'no_host_access' },
  }),
  'popup-unreadable': popup({ ...FRESH, unreadable: ['settings'] }),
  'popup-broken-links': popup({ ...PAIRED, controllers: BROKEN }),
  'popup-working': popup({ ...SHARING, running: [running('verifying', 'r')], recent: entries(5).reverse() }),
  'popup-held': popup({
    ...SHARING,
    controllers: [RELAY, { ...REMOTE, state: 'connecting', approves: true }],
    sharedTabs: [
      { ...TAB, hold: 'paused' },
      { ...TAB, tabId: 2, title: 'Reports', hold: 'taken_over' },
      { ...TAB, tabId: 3, title: '', origin: 'https://pay.bank.example', isAllowed: false },
    ],
  }),
  'popup-hostile': popup({
    ...SHARING,
    agents: [HOSTILE, '', 'a', 'a', 'b', 'c', 'd', 'e', 'f'].map((name) => ({ ...AGENT, name })),
    sharedTabs: [{ ...TAB, title: HOSTILE, origin: LONG_ORIGIN }],
    running: [1, 2, 3, 4, 5].map((id) => running('queued', id)),
    recent: [HOSTILE_ENTRY],
  }),
  'prompt-confirmation': popup(waiting(confirmation('a'))),
  'prompt-sets-off': popup(
    waiting(
      confirmation('a', {
        actionId: 'x.pressKey',
        preview: { target: { role: 'textbox', name: 'Amount' }, args: { key: 'Enter' }, setsOff: 'Pay now' },
      }),
    ),
  ),
  'prompt-new-site': popup(waiting(confirmation('a', TO_NEW_SITE), handoff('b'), confirmation('c'))),
  'prompt-too-soon': popup(waiting(confirmation('a')), {
    act: (page) =>
      page.evaluate(`dispatchEvent(new Event('focus')); document.querySelector('.guarded button').click()`),
  }),
  'prompt-every-reason': popup(waiting(confirmation('a', { tags: riskTags }))),
  'prompt-hostile': popup(
    waiting(
      confirmation('a', {
        agent: HOSTILE,
        newSites: ['one.example', 'two.example'],
        preview: {
          origin: LONG_ORIGIN,
          target: { name: HOSTILE, within: HOSTILE },
          fields: Array(60).fill({ name: HOSTILE, value: HOSTILE }),
        },
      }),
      handoff('b'),
    ),
  ),
  'prompt-handoff': popup(waiting(handoff('a'))),
  'prompt-own-input': popup(waiting(handoff('a', { canContinue: false, note: HOSTILE }))),

  'options-unpaired': options('controllers', { ...FRESH, hasHostAccess: false, unreadable: ['settings'] }),
  'options-controllers': options('controllers', { ...PAIRED, controllers: [RELAY, BROKEN[1]] }),
  'options-remote': options('controllers', PAIRED, {
    replies: { addRemote: { refusal: 'insecure_address' } },
    async act(page, say) {
      await press(page, say('remoteTitle'));
      await press(page, say('remoteAdd'));
    },
  }),
  'options-revoke': options('controllers', PAIRED, pressing('revoke')),
  'options-approvals': options('approvals', TWO_CONTROLLERS),
  'options-hand-over': options('approvals', PAIRED, { act: (page) => page.click('[type=checkbox]') }),
  'options-no-sites': options('sites', PAIRED, { replies: { setSite: { refusal: 'bad_site' } }, ...pressing('add') }),
  'options-sites': options('sites', {
    ...PAIRED,
    sites: [
      { site: 'example.com', rule: 'always' },
      { site: 'bank.example', rule: 'blocked' },
      { site: `${'long'.repeat(15)}.example`, rule: 'once' },
    ],
  }),
  'audit-empty': options('audit', { ...PAIRED, unreadable: ['audit'] }, logOf([])),
  'audit-full': options('audit', PAIRED, logOf([...entries(60), HOSTILE_ENTRY, ...entries(9)])),
  'audit-no-match': options('audit', PAIRED, {
    ...logOf(entries(3)),
    act: (page, say) => fill(page, say('auditSearch'), 'zebra'),
  }),
  'audit-clear': options('audit', PAIRED, { ...logOf(entries(3)), ...pressing('auditClear') }),

  'welcome-fresh': welcome(FRESH),
  'welcome-relay-stopped': welcome({ ...PAIRED, controllers: [{ ...RELAY, state: 'unreachable' }] }),
  'welcome-done': welcome(SHARING, { isPinned: true }),
};
