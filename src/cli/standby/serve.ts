// A process of its own, started by `start.ts`. It keeps nothing from one command to the next.
import { once } from 'node:events';
import { rmSync, writeFileSync } from 'node:fs';
import { type AddressInfo, createServer, type Socket } from 'node:net';
import { Secret } from '../../binding/server/secret';
import { newToken } from '../../home/tokens';
import { shellCommandIn, usesFiles } from '../shell/command-line';
import { runShellCommand } from '../shell/run';
import { type Card, cardPath, converse, type FromStandby, ownSetting, readCard, type ToStandby } from './contract';

const IDLE_MS = 120_000;
const CHECK_MS = 1000;
const KNOCK = { ms: 2000, bytes: 1024 };

const [knock, answer, setting] = [newToken(), newToken(), ownSetting()];
let usedAt = Date.now();

function attend(socket: Socket): void {
  const interruption = new AbortController();
  const turnAway = setTimeout(() => socket.destroy(), KNOCK.ms);
  let isKnown = false;
  const say = converse<ToStandby, FromStandby>(socket, (heard) => {
    if (heard.cancel) interruption.abort();
    else if (isKnown && heard.run) void run(heard.run);
    else if (new Secret(String(heard.knock)).equals(new Secret(knock))) {
      isKnown = true;
      clearTimeout(turnAway);
      say({ answer });
    } else socket.destroy();
  });
  socket.on('data', () => !isKnown && socket.bytesRead > KNOCK.bytes && socket.destroy());
  // Nobody would hear how it ends.
  socket.on('close', () => interruption.abort());

  async function run(invocation: NonNullable<ToStandby['run']>): Promise<void> {
    const { args } = invocation;
    const command = invocation.setting === setting ? shellCommandIn(args) : undefined;
    if (command && !usesFiles(command, args)) {
      const attendant = { signal: interruption.signal, onWait: (waitsFor: string) => say({ waitsFor }) };
      say({ output: await runShellCommand(command, invocation, attendant) });
      usedAt = Date.now();
    } else say({ declined: true });
    socket.end();
  }
}

const server = createServer({ noDelay: true }, attend);
await once(server.listen(0, '127.0.0.1'), 'listening');
const card = JSON.stringify({
  pid: process.pid,
  port: (server.address() as AddressInfo).port,
  knock,
  answer,
} satisfies Card);
// Only into the file that its starter made: the folder may be being removed.
writeFileSync(cardPath(), card.padEnd(256), { flag: 'r+' });

const checks = setInterval(() => {
  const isNamed = readCard()?.knock === knock;
  if (isNamed && Date.now() - usedAt < IDLE_MS) return;
  clearInterval(checks);
  // It ends by itself when the commands under way have.
  server.close();
  if (isNamed) rmSync(cardPath(), { force: true });
}, CHECK_MS);
