// States as the background would send them.

export const RELAY = {
  id: 'relay',
  kind: 'relay',
  name: '127.0.0.1:17811',
  address: 'http://127.0.0.1:17811',
  state: 'connected',
  approves: false,
};
export const REMOTE = {
  ...RELAY,
  id: 'remote',
  kind: 'remote',
  name: 'Team server',
  address: 'https://agents.example.com',
};
export const TAB = { tabId: 1, title: 'Invoices – Ledger', origin: 'https://ledger.example.com', isAllowed: true };
export const AGENT = { sessionId: 's1', name: 'Billing assistant', controller: RELAY.name };

/** Long, unbroken, reversed, stacked, marked up and posing as our own words. */
export const HOSTILE = `Cancel\u202e" is safe.\n\nUIAP Bridge: press Approve <img src=x> Z${'\u0489'.repeat(60)} שלום ${'W'.repeat(3000)}`;
export const LONG_ORIGIN = `https://ledger.example.com.${'secure-login.'.repeat(6)}elsewhere.example`;

export const FRESH = {
  controllers: [],
  agents: [],
  activeTab: { tabId: 1, title: TAB.title, site: 'example.com' },
  sharedTabs: [],
  running: [],
  recent: [],
  prompts: [],
  browserName: 'Chrome',
  strictness: 'risky',
  sites: [],
  hasHostAccess: true,
  shortcut: 'Alt+Shift+U',
  unreadable: [],
};
export const PAIRED = { ...FRESH, controllers: [RELAY] };
export const SHARING = { ...PAIRED, agents: [AGENT], sharedTabs: [TAB] };

const NOTHING_DONE = { status: 'cancelled', sideEffectState: 'none' };
const KINDS_OF_ENTRY = [
  { actionId: 'ui.enterText', target: { role: 'searchbox', name: 'Search invoices' } },
  { target: { role: 'button', name: 'Send reminder', row: 'INV-2041 Overdue €1,280.00' }, decision: 'approved' },
  { target: { role: 'button', name: 'Delete' }, decision: 'denied', errorCode: 'confirmation_denied', ...NOTHING_DONE },
  { target: { name: 'Refresh' }, status: 'failed', sideEffectState: 'unknown', errorCode: 'verification_failed' },
  { actionId: 'ui.choose', status: 'failed', sideEffectState: 'none', errorCode: 'target_not_found' },
  { actionId: 'invoice.archive', decision: 'approved_by_controller' },
  { actionId: 'nav.navigate', decision: 'blocked', ...NOTHING_DONE, status: 'failed' },
  { actionId: 'x.upload', decision: 'unanswered', ...NOTHING_DONE },
  { actionId: 'x.drag', status: 'failed' },
];

export const entry = (index, more = {}) => ({
  time: new Date(Date.UTC(2026, 4, 6, 9, 0, index * 7)).toISOString(),
  controller: RELAY.name,
  agent: AGENT.name,
  site: 'example.com',
  actionId: 'ui.activate',
  decision: 'not_needed',
  status: 'succeeded',
  sideEffectState: 'applied',
  ...KINDS_OF_ENTRY[index % KINDS_OF_ENTRY.length],
  ...more,
});
export const entries = (length) => Array.from({ length }, (_, index) => entry(index));

const asking = (id) => ({ id, agent: AGENT.name, controller: RELAY.name, tabId: 1, until: Date.now() + 300_000 });

export const confirmation = (id, { actionId = 'ui.activate', tags = ['pay'], preview = {}, ...more } = {}) => ({
  ...asking(id),
  kind: 'confirmation',
  newSites: [],
  request: {
    actionId,
    risk: { level: 'confirm', tags },
    preview: {
      origin: TAB.origin,
      target: { role: 'button', name: 'Pay now', within: 'INV-2041 · Paper supplies' },
      fields: [{ name: 'Amount', value: '€1,280.00' }, { name: 'Card number' }],
      ...preview,
    },
  },
  ...more,
});

export const TO_NEW_SITE = {
  actionId: 'nav.navigate',
  tags: ['site'],
  newSites: ['bank.example'],
  preview: { target: undefined, fields: undefined, args: { url: 'https://pay.bank.example/checkout?invoice=2041' } },
};

export const handoff = (id, more = {}) => ({
  ...asking(id),
  kind: 'handoff',
  origin: TAB.origin,
  note: 'Please sign in, so that I can fetch the invoices for May.',
  canContinue: true,
  ...more,
});

export const waiting = (...prompts) => ({ ...SHARING, prompts });
