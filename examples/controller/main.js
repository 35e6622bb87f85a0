// Runs the controller. Each line that you type, such as `web.state.get {"query":"Save"}`, goes to the browser as a
// request. Each message from the browser is printed as one line of JSON.
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { createServer as createSecureServer } from 'node:https';
import { createInterface } from 'node:readline';
import { parseArgs } from 'node:util';
import { Controller } from './controller.js';

const DEFAULTS = {
  host: '127.0.0.1',
  port: '8443',
  cert: '',
  key: '',
  sessions: '/uiap/sessions',
  messages: '/uiap/sessions/{sessionId}/messages',
  events: '/uiap/sessions/{sessionId}/events',
};

async function main() {
  const options = Object.entries(DEFAULTS).map(([name, value]) => [name, { type: 'string', default: value }]);
  const { host, port, cert, key, ...paths } = parseArgs({ options: Object.fromEntries(options) }).values;
  const token = process.env.CONTROLLER_TOKEN;
  if (!token) throw new Error('Set CONTROLLER_TOKEN to a long random secret, and give the browser the same.');
  if (!cert !== !key) throw new Error('Give both --cert and --key, or neither.');
  if (!cert && host !== DEFAULTS.host) throw new Error('Another --host needs HTTPS. Give --cert and --key.');

  const controller = new Controller(token, paths).on('message', (message) => console.log(JSON.stringify(message)));
  const server = cert
    ? createSecureServer({ cert: readFileSync(cert), key: readFileSync(key) }, controller.listener)
    : createServer(controller.listener);
  await once(server.listen(Number(port), host), 'listening');
  console.error(`Listening on ${cert ? 'https' : 'http'}://${host}:${server.address().port}`);

  for await (const line of createInterface({ input: process.stdin })) {
    const [, type, payload] = line.trim().match(/^(\S*)\s*(.*)$/s);
    try {
      if (type) controller.request(type, JSON.parse(payload || '{}'));
    } catch (error) {
      console.error(`Not sent: ${error.message}`);
    }
  }
  server.close().closeAllConnections();
}

main().catch(({ message }) => {
  console.error(message);
  process.exit(1);
});
