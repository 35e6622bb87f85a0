// Whether an operation runs at once, asks first, or may not run.
import type { ActionId, DialogAnswer } from '../protocol/catalogue';
import type { Risk } from '../protocol/graph';
import type { RiskTag } from '../protocol/risk-tags';
import { siteOf } from '../protocol/url';
import type { Step } from './actions/step';
import type { Operation } from './operations/operation';
import type { Person } from './ports';
import { judgeAddress, judgeEffect } from './risk/judge';
import { riskOf } from './risk/verdict';

export interface Judgement {
  risk: Risk;
  /** Where it would lead, if anywhere. */
  destination?: string | undefined;
  /** The sites that a grant would allow. */
  newSites: string[];
}

/** Other schemes start a program outside the browser. */
const STAYS_IN_BROWSER = /^(?:https?|javascript|blob|data|about):/;

/** They move the view, and change nothing else. */
const LOOKING: ActionId[] = ['ui.read', 'ui.highlight', 'ui.scroll', 'ui.scrollIntoView'];

function refusal(tag: string, reason: string): Judgement {
  return { risk: { level: 'blocked', tags: [tag], reason }, newSites: [] };
}

export function judge({ actionId, args }: Step, operation: Operation, { sites, strictness }: Person): Judgement {
  const { effects, url, mayRepost, losesWork, inert } = operation;
  if (inert) return { risk: { level: 'safe' }, newSites: [] };
  const isChange = !LOOKING.includes(actionId);
  if (isChange && strictness() === 'read_only')
    return refusal('read_only', 'The person has set UIAP Bridge to read only. Leave changes to them.');
  const links = [url?.href, ...effects.map(({ href }) => href)].filter((each) => each !== undefined);
  const addresses = [...links, ...effects.flatMap(({ form }) => (form?.submits && form.action) || [])];
  const newSites = [...new Set(addresses.flatMap((address) => siteOf(address) ?? []))].filter(
    (site) => !sites.allows(site),
  );
  const barred = newSites.find((site) => sites.blocks(site));
  if (barred) return refusal('blocked_site', `The person has blocked ${barred}.`);

  const risks = [...effects.map(judgeEffect), ...(url ? [judgeAddress(url)] : [])];
  const destination =
    addresses.find((address) => newSites.includes(siteOf(address) ?? '')) ??
    links.find((link) => !/^(?:javascript|data):/.test(link));
  if (risks.some(({ level }) => level === 'blocked'))
    return refusal('declared', 'The page does not let an agent use this control. Leave it to the person.');
  const own: [boolean | undefined, RiskTag][] = [
    [newSites.length > 0, 'site'],
    [(args as { dialog?: DialogAnswer }).dialog?.accept, 'dialog'],
    [mayRepost, 'repost'],
    [losesWork, 'unsaved'],
    [links.some((link) => !STAYS_IN_BROWSER.test(link)), 'unknown'],
  ];
  const tags = [
    ...risks.flatMap((risk) => (risk.level === 'confirm' ? (risk.tags as RiskTag[]) : [])),
    ...own.flatMap(([applies, tag]) => (applies ? tag : [])),
  ];
  if (tags.length === 0 && isChange && strictness() === 'every_change') tags.push('change');
  return { risk: riskOf(tags), destination, newSites };
}
