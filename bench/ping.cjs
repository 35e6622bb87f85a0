// The least that a command can do: one request to the extension's background, on node:http alone.
const { UIAP_BRIDGE_URL: baseUrl, UIAP_BRIDGE_TOKEN: token } = process.env;
const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/uiap+json' };
const source = { role: 'agent', id: 'bench' };
const ping = { uiap: '0.1', kind: 'request', type: 'session.ping', id: `${Math.random()}`, ts: new Date(), source };

require('node:http')
  .request(`${baseUrl}/uiap/sessions/${process.argv[2]}/messages`, { method: 'POST', headers }, (answer) =>
    answer.on('data', (bytes) => process.stdout.write(bytes, () => process.exit())),
  )
  .end(JSON.stringify({ ...ping, payload: {} }));
