// The checks of a request that need its page.
import type { Selector } from '../../messaging/frame';
import type { ArgsOf } from '../../protocol/catalogue';
import { appActionsOf, checkInput } from '../operations/app';
import type { Tab } from '../tab/tab';
import { before, LATE } from '../time';
import { refuse, type Step } from './step';

const ASKING_MS = 1000;

export async function checkSyntax(tab: Tab, selectors: Selector[]): Promise<void> {
  const until = Date.now() + ASKING_MS;
  // With no page to ask, the action itself will fail on it.
  const malformed = await before(
    until,
    tab.entered(until).then((top) => top.call('malformed', selectors)),
  ).catch(() => LATE);
  const [first] = typeof malformed === 'symbol' ? [] : malformed;
  if (first)
    refuse(first.field, first.kind === 'css' ? 'expected a CSS selector' : 'expected an XPath that selects elements');
}

/** The page may declare other actions by the time that this one has its turn, and is then asked again. */
export async function checkAppInput(tab: Tab, { request, args }: Step): Promise<void> {
  const { action: id, input } = args as ArgsOf<'app.invoke'>;
  const declared = await before(Date.now() + ASKING_MS, appActionsOf(tab));
  const found = declared === LATE ? undefined : declared.find(({ action }) => action.id === id);
  if (found) checkInput(found.action, input, request.actionId === id ? 'payload.args' : 'payload.args.input');
}
