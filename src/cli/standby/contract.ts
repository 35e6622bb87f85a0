// Loading the client takes a shell command longer than a click does, so a process that has it loaded stands by.
import { readFileSync, statSync } from 'node:fs';
import type { Socket } from 'node:net';
import { join } from 'node:path';
import { agentsFolder } from '../../home/folders';
import { builtPath } from '../../home/package-files';
import type { Invocation, Output } from '../shell/terminal';

/** How to reach it. Any program can call its port, or take that when it has ended, so each side shows a secret. */
export interface Card {
  pid: number;
  port: number;
  knock: string;
  answer: string;
}

export interface ToStandby {
  knock?: string;
  run?: Invocation & { setting: string };
  cancel?: true;
}

/** It ends with `output`, or with `declined` if nothing was done and the caller is to run the command. */
export interface FromStandby {
  answer?: string;
  waitsFor?: string;
  output?: Output;
  declined?: true;
}

export const cardPath = () => join(agentsFolder(), 'standby-1.json');

/** Nothing while none stands by. */
export function readCard(): Card | undefined {
  try {
    const card: Card = JSON.parse(readFileSync(cardPath(), 'utf8'));
    return card.port > 0 && card.port < 2 ** 16 && card.knock && card.answer ? card : undefined;
  } catch {
    return undefined;
  }
}

/** What two processes must have in common to do a command alike: the build and the relay. */
export function ownSetting(): string {
  const build = builtPath('cli', 'main.cjs');
  return JSON.stringify([build, statSync(build).mtimeMs, process.env.UIAP_BRIDGE_URL, process.env.UIAP_BRIDGE_TOKEN]);
}

/** Exchanges lines of JSON, and hangs up on anything else. Gives the function that sends one. */
export function converse<Heard, Said>(socket: Socket, hear: (message: Heard) => void): (message: Said) => void {
  let rest = '';
  socket.setEncoding('utf8').on('error', () => {});
  socket.on('data', (text: string) => {
    const lines = text.split('\n');
    lines[0] = rest + lines[0];
    rest = lines.pop() ?? '';
    try {
      for (const line of lines) if (!socket.destroyed) hear(JSON.parse(line));
    } catch {
      socket.destroy();
    }
  });
  return (message) => void socket.write(`${JSON.stringify(message)}\n`);
}
