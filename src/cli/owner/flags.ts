import { InvalidArgumentError } from 'commander';
import { hostOf, portOf } from '../../home/config';

export interface JsonFlag {
  json?: boolean;
}

export function parsePort(typed: string): number {
  const port = portOf(typed);
  if (port === undefined) throw new InvalidArgumentError('Expected a number from 0 to 65535.');
  return port;
}

export function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export function collectHost(typed: string, earlier?: string[]): string[] {
  const host = hostOf(typed);
  if (!host) throw new InvalidArgumentError('Expected a name like host.docker.internal.');
  return collect(host, earlier);
}

/** Prints `facts` as one line of JSON if that was asked for, else `prose`. */
export function print({ json }: JsonFlag, facts: object, prose: string): void {
  console.log(json ? JSON.stringify(facts) : prose);
}
