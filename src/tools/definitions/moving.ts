// The tools that change the page, the tab or the browser that the agent works in.
import { perform } from '../perform';
import { performAndReport, report } from '../report';
import { placeOf, snapshotOfNewPage } from '../snapshot';
import { quote } from '../text';
import { type Call, defineTool, type Reply, UsageError } from '../tool';

interface Tab {
  tabId: number;
  url: string;
  title: string;
  selected: boolean;
}

export const navigateTool = defineTool({
  name: 'navigate',
  description: 'Goes to an address, and shows the page. A site that is not allowed yet asks the person.',
  parameters: { url: { type: 'string', required: true, description: 'A URL, a /path, or back, forward or reload' } },
  async run({ url }, call) {
    const history = /^\s*(back|forward|reload)\s*$/i.exec(url)?.[1]?.toLowerCase();
    return performAndReport({ actionId: 'nav.navigate', args: history ? { history } : { url } }, call);
  },
});

async function listTabs(call: Call): Promise<Reply> {
  const result = await perform({ actionId: 'x.tabs.list' }, call, true);
  if (result.status !== 'succeeded') return report([result], call);
  const tabs = (result.returnValue as { tabs: Tab[] }).tabs;
  const lines = tabs.map((tab) => `tab ${tab.tabId} ${placeOf(tab)}${tab.selected ? ' selected' : ''}`);
  const others = await call.connection.use(async (client) => {
    // Another controller need not have this route.
    const browsers = await client.browsers().catch(() => []);
    return browsers.filter(({ name, connected }) => connected && name !== client.session.browser);
  });
  const names = others.map(({ name }) => quote(name)).join(', ');
  if (names) lines.push(`Other browsers: ${names}. Work in one: ${call.spell('tabs', { browser: 'NAME' })}`);
  return { outcome: 'done', text: lines.join('\n'), data: result };
}

async function selectTab(tabId: number, call: Call): Promise<Reply> {
  const result = await perform({ actionId: 'x.tabs.select', args: { tabId } }, call);
  if (result.status !== 'succeeded') return report([result], call);
  const page = await snapshotOfNewPage(call).catch(() => undefined);
  return { outcome: 'done', text: [`Now in tab ${tabId}.`, page?.text ?? []].flat().join('\n'), data: result };
}

export const tabsTool = defineTool({
  name: 'tabs',
  description: 'Lists the shared tabs and other browsers. With one argument, moves you to a tab or closes one.',
  parameters: {
    select: { type: 'integer', description: "A tab's number" },
    open: { type: 'string', description: 'A URL, for a new tab' },
    close: { type: 'integer' },
    browser: { type: 'string', description: 'The name of the browser to work in' },
  },
  async run({ select, open, close, browser }, call) {
    if ([select, open, close].filter(Boolean).length > 1)
      throw new UsageError('Give only one of select, open and close.');
    if (browser?.trim()) await call.connection.moveTo(browser);
    if (select) return selectTab(select, call);
    if (close) return performAndReport({ actionId: 'x.tabs.close', args: { tabId: close } }, call);
    if (!open) return listTabs(call);
    const opened = await perform({ actionId: 'x.tabs.open', args: { url: open } }, call);
    return opened.status === 'succeeded' ? selectTab(Number(opened.returnValue?.tabId), call) : report([opened], call);
  },
});
