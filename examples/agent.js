// A whole UIAP agent on plain fetch: it creates a video in the demo app and publishes it.
// It needs UIAP_BRIDGE_URL and UIAP_BRIDGE_TOKEN. With --grant it approves its own risky steps,
// which works only where approval was handed to the controller.
const { UIAP_BRIDGE_URL, UIAP_BRIDGE_TOKEN } = process.env;
if (!UIAP_BRIDGE_URL || !UIAP_BRIDGE_TOKEN) {
  console.error('Set UIAP_BRIDGE_URL and UIAP_BRIDGE_TOKEN to what "uiap-bridge open" printed, or run "npm start".');
  process.exit(1);
}

const sessions = `${UIAP_BRIDGE_URL}/uiap/sessions`;
const headers = { authorization: `Bearer ${UIAP_BRIDGE_TOKEN}`, 'content-type': 'application/uiap+json' };

async function send(type, payload, sessionId) {
  const source = { role: 'agent', id: 'example' };
  const head = { uiap: '0.1', kind: 'request', id: crypto.randomUUID(), ts: new Date().toISOString(), source };
  const body = JSON.stringify({ ...head, type, sessionId, payload });
  const url = sessionId ? `${sessions}/${sessionId}/messages` : sessions;
  const answer = await (await fetch(url, { method: 'POST', headers, body })).json();
  if (answer.kind === 'error') throw new Error(`${type}: ${answer.payload.message}`);
  return answer.payload;
}

async function* eventsOf(sessionId) {
  const response = await fetch(`${sessions}/${sessionId}/events`, { headers });
  let unfinished = '';
  for await (const text of response.body.pipeThrough(new TextDecoderStream())) {
    const lines = (unfinished + text).split('\n');
    unfinished = lines.pop();
    for (const line of lines) if (line.startsWith('data:')) yield JSON.parse(line.slice('data:'.length));
  }
}

const offer = { supportedVersions: ['0.1'], supportedProfiles: ['web@0.1'], peer: { name: 'Example agent' } };
const { sessionId } = await send('session.initialize', offer);
const events = eventsOf(sessionId);

/** Requests an action and follows its events to the one result. */
async function act(request) {
  const { actionHandle } = await send('action.request', request, sessionId);
  for (let next = await events.next(); !next.done; next = await events.next()) {
    const { type, payload } = next.value;
    if (type === 'action.result') return payload;
    if (type !== 'action.confirmation.request') continue;
    const grants = process.argv.includes('--grant');
    console.log(`  ${grants ? 'granting' : 'approve or deny in the popup'}: ${payload.preview.summary}`);
    if (grants) await send('action.confirmation.grant', { actionHandle }, sessionId);
  }
  throw new Error('The session ended before the result came.');
}

process.on('uncaughtException', ({ message, cause }) => {
  console.error(cause ? `The bridge cannot be reached: ${cause.message}` : message);
  process.exit(1);
});

const named = (role, name) => ({ ref: { by: 'semantic', role, name } });
const toast = (text) => ({ kind: 'toast.contains', text });

const steps = {
  'Type the title': {
    actionId: 'ui.enterText',
    target: named('textbox', 'Title'),
    args: { text: 'Welcome to the team' },
  },
  'Type the description': {
    actionId: 'ui.enterText',
    target: named('textbox', 'Description'),
    args: { text: 'A two-minute tour for your first day.' },
  },
  'Turn on subtitles': { actionId: 'ui.toggle', target: named('checkbox', 'Add subtitles'), args: { checked: true } },
  'Create the video': {
    actionId: 'ui.activate',
    target: { ref: { by: 'stableId', value: 'video.submit' }, expectedRole: 'button', expectedName: 'Create video' },
    verification: { policy: 'all', signals: [{ kind: 'route.changed', pattern: '/videos/:id' }, toast('created')] },
  },
  'Publish it': {
    actionId: 'ui.activate',
    target: named('button', 'Publish'),
    verification: { policy: 'all', signals: [toast('published')] },
  },
};

const { graph } = await send('web.state.get', {}, sessionId);
console.log(`Working in "${graph.route.title}", which shows ${graph.elements.length} elements.`);

for (const [title, request] of Object.entries(steps)) {
  console.log(`${title} (${request.actionId})`);
  const presentation = { ghostCursor: true, highlight: 'spotlight', narration: title, pace: 'humanized' };
  const { status, error } = await act({ ...request, presentation });
  console.log(`  ${status}${error ? `: ${error.message}` : ''}`);
  if (status === 'succeeded') continue;
  process.exitCode = 1;
  break;
}
await send('session.terminate', {}, sessionId);
await events.return();
