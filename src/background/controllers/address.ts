import { typedSite, webUrl } from '../../protocol/url';
import { Refused } from '../person/refused';

/** How long a controller gets to answer while the person waits. */
export const REACHING_MS = 8000;

const LOOPBACK = /^(?:localhost|127(?:\.\d+){3}|\[::1\])$/;

/** A controller's address as typed. A token travels over HTTPS, or stays on this machine (HB §8). */
export function controllerAddress(typed: string): URL {
  const url = webUrl(typed);
  if (!url || url.username || url.password || url.search || !typedSite(typed)) throw new Refused('bad_address');
  if (url.protocol === 'http:' && !LOOPBACK.test(url.hostname)) throw new Refused('insecure_address');
  return url;
}
