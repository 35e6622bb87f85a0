import { defaults } from '../protocol/limits';
import { HomeFile, WrongField } from './files';

export interface Config {
  port: number;
  /** Names besides 127.0.0.1 and localhost under which the relay may be called, as `hostOf` gives them. */
  hosts: string[];
}

export const configFile = new HomeFile<Config>('config.json', ({ port = defaults.relayPort, hosts = [] }) => {
  const number = portOf(String(port));
  if (!number) throw new WrongField('port', 'a number from 1 to 65535');
  const names = [hosts].flat().map((host) => typeof host === 'string' && hostOf(host));
  if (!names.every((name): name is string => Boolean(name))) throw new WrongField('hosts', 'a list of host names');
  return { port: number, hosts: names };
});

export function readConfig(): Config {
  return configFile.read() ?? { port: defaults.relayPort, hosts: [] };
}

export function portOf(typed: string): number | undefined {
  return /^\s*\d+\s*$/.test(typed) && Number(typed) <= 65_535 ? Number(typed) : undefined;
}

/** A relay's address as a person would type it. Without a scheme it is http, which is all that a relay speaks. */
export function relayUrl(typed: string): URL | undefined {
  const text = typed.trim().replace(/^:?(\d+)$/, '127.0.0.1:$1');
  const url = URL.parse(text.includes('://') ? text : `http://${text}`);
  return url && /^https?:$/.test(url.protocol) ? url : undefined;
}

/** A `Host` header's value: a name, with a port only if one was typed. */
export function hostOf(typed: string): string | undefined {
  const host = relayUrl(typed)?.host;
  return host?.includes('*') ? undefined : host;
}

export function loopbackUrl(port: number): string {
  return `http://127.0.0.1:${port}`;
}
