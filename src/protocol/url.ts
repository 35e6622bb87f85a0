import { getDomain } from 'tldts';

const HAS_SCHEME = /^[a-z][a-z\d+.-]*:(?!\d+(?:[/?#]|$))/i;
const IS_LOCAL = /^(?:(?:[\w-]+\.)*localhost|[\d.]+|\[[\da-f:]+\])(?:[:/?#]|$)/i;

/**
 * An http or https URL as a person would type it, or nothing. A missing scheme is https, or http for
 * localhost and IP addresses. With a `base`, what starts like a path is taken as relative to it.
 */
export function webUrl(typed: string, base?: string): URL | undefined {
  const text = typed.trim().replace(/[\t\n\r]/g, '');
  const isComplete = HAS_SCHEME.test(text) || /^[/?#.]/.test(text);
  const url = URL.parse(isComplete ? text : `${IS_LOCAL.test(text) ? 'http' : 'https'}://${text}`, base);
  return url && /^https?:$/.test(url.protocol) ? url : undefined;
}

/** The registrable domain or bare host of a web address, which is what a person allows. */
export function siteOf(address: string): string | undefined {
  const host = webUrl(address)?.hostname;
  return host && (getDomain(host, { allowPrivateDomains: true }) ?? host);
}

/** A site as a person would name it, `*.example.com` included. A browser lets more pass as a host than is one. */
export function typedSite(typed: string): string | undefined {
  const site = siteOf(typed.trim().replace(/^((?:https?:\/\/)?)\*?\./i, '$1'));
  return site && /^(?:[\w-]+(?:\.[\w-]+)*|\[[\da-f:]+\])$/.test(site) ? site : undefined;
}
