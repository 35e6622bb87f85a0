// Whether an operation runs at once, asks first, or may not run.
import type { Risk } from '../protocol/graph';
import { siteOf } from '../protocol/url';
import type { Operation } from './operations/operation';
import type { Sites } from './ports';
import { judgeAddress, judgeEffect } from './risk/judge';
import type { RiskTag } from './risk/tags';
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

export function judge(operation: Operation, acceptsDialog: boolean, sites: Sites): Judgement {
  const { effects, url, mayRepost, losesWork, inert } = operation;
  if (inert) return { risk: { level: 'safe' }, newSites: [] };
  const links = [url?.href, ...effects.map(({ href }) => href)].filter((each) => each !== undefined);
  const addresses = [...links, ...effects.flatMap(({ form }) => (form?.submits && form.action) || [])];
  const newSites = [...new Set(addresses.flatMap((address) => siteOf(address) ?? []))].filter(
    (site) => !sites.allows(site),
  );

  const risks = [...effects.map(judgeEffect), ...(url ? [judgeAddress(url)] : [])];
  const destination =
    addresses.find((address) => newSites.includes(siteOf(address) ?? '')) ??
    links.find((link) => !/^(?:javascript|data):/.test(link));
  const blocked = risks.find(({ level }) => level === 'blocked');
  if (blocked) return { risk: blocked, newSites };
  const own: [boolean | undefined, RiskTag][] = [
    [newSites.length > 0, 'site'],
    [acceptsDialog, 'dialog'],
    [mayRepost, 'repost'],
    [losesWork, 'unsaved'],
    [links.some((link) => !STAYS_IN_BROWSER.test(link)), 'unknown'],
  ];
  const tags = [
    ...risks.flatMap((risk) => (risk.level === 'confirm' ? (risk.tags as RiskTag[]) : [])),
    ...own.flatMap(([applies, tag]) => (applies ? tag : [])),
  ];
  return { risk: riskOf(tags), destination, newSites };
}
