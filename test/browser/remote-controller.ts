// The example controller as a process of its own, behind TLS and a line that a test can cut.
import { spawn } from 'node:child_process';
import { createHash, generateKeyPairSync, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { writeFile } from 'node:fs/promises';
import { connect, createServer } from 'node:net';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import forge from 'node-forge';
import { expect } from 'vitest';

const { pki, md, asn1 } = forge;
const HOUR_MS = 3_600_000;

export const PATHS = { sessions: '/open', messages: '/up/{sessionId}', events: '/down?session={sessionId}' };

/** Without an `issuer`, it is an authority. */
function certify(name, issuer) {
  const { publicKey, privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
  const key = privateKey.export({ type: 'pkcs1', format: 'pem' });
  const certificate = Object.assign(pki.createCertificate(), {
    publicKey: pki.publicKeyFromPem(publicKey.export({ type: 'spki', format: 'pem' })),
    serialNumber: `01${randomUUID().slice(0, 8)}`,
    validity: { notBefore: new Date(Date.now() - HOUR_MS), notAfter: new Date(Date.now() + HOUR_MS) },
  });
  certificate.setSubject([{ name: 'commonName', value: name }]);
  certificate.setIssuer([{ name: 'commonName', value: issuer?.name ?? name }]);
  certificate.setExtensions([
    issuer ? { name: 'subjectAltName', altNames: [{ type: 7, ip: name }] } : { name: 'basicConstraints', cA: true },
  ]);
  certificate.sign(pki.privateKeyFromPem(issuer?.key ?? key), md.sha256.create());
  return {
    name,
    key,
    pem: pki.certificateToPem(certificate),
    base64: btoa(asn1.toDer(pki.certificateToAsn1(certificate)).getBytes()),
    keyHash: createHash('sha256')
      .update(publicKey.export({ type: 'spki', format: 'der' }))
      .digest('base64'),
  };
}

/** A certificate for loopback, from an authority that nobody trusts yet. */
export function newCertificate() {
  const authority = certify(`Test authority ${randomUUID()}`);
  return { ...certify('127.0.0.1', authority), authority };
}

export class RemoteController {
  token = randomUUID();
  /** All that the browser has posted, to any run of the controller. */
  messages = [];
  /** While it is set, the browser gets no connection. */
  isCutOff = false;
  #sockets = new Set();
  #line = createServer((near) => this.#carry(near));
  #port;
  #child;

  constructor(private readonly folder) {}

  get address() {
    return `https://127.0.0.1:${this.#line.address().port}`;
  }

  /** Kills the controller, if it runs, and starts it with no memory. The address stays. */
  async start({ pem, key }) {
    await this.kill();
    if (!this.#line.listening) await once(this.#line.listen(0, '127.0.0.1'), 'listening');
    const files = { cert: join(this.folder, 'cert.pem'), key: join(this.folder, 'key.pem') };
    await Promise.all([writeFile(files.cert, pem), writeFile(files.key, key)]);
    const paths = Object.entries(PATHS).map(([name, path]) => [name, `/agents${path}`]);
    const flags = [...Object.entries({ ...files, port: 0 }), ...paths].map(([name, value]) => `--${name}=${value}`);
    const env = { ...process.env, CONTROLLER_TOKEN: this.token };
    this.#child = spawn(process.execPath, ['examples/controller/main.js', ...flags], { env });
    createInterface(this.#child.stdout).on('line', (line) => this.messages.push(JSON.parse(line)));
    const [listening] = await once(createInterface(this.#child.stderr), 'line');
    this.#port = new URL(listening.replace('Listening on ', '')).port;
  }

  async kill() {
    if (this.#child?.kill('SIGKILL')) await once(this.#child, 'exit');
  }

  cutOff() {
    this.isCutOff = true;
    for (const socket of this.#sockets) socket.destroy();
  }

  /** Types a request. `next` then waits for a message of some type that came after it. */
  type(type, payload = {}) {
    const from = this.messages.length;
    this.#child.stdin.write(`${type} ${JSON.stringify(payload)}\n`);
    const find = (wanted) => this.messages.slice(from).find((message) => message.type === wanted);
    return {
      next: async (wanted) => {
        await expect.poll(() => find(wanted) ?? this.messages.slice(from), { timeout: 20_000 }).toHaveProperty('type');
        return find(wanted).payload;
      },
    };
  }

  count(type) {
    return this.messages.filter((message) => message.type === type).length;
  }

  async close() {
    this.cutOff();
    this.#line.close();
    await this.kill();
  }

  #carry(near) {
    if (this.isCutOff) return near.destroy();
    const far = connect(this.#port, '127.0.0.1');
    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      this.#sockets.add(from);
      from.on('error', () => {}).on('close', () => this.#sockets.delete(from) && to.destroy());
      from.pipe(to);
    }
  }
}
