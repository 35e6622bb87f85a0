// Says what went wrong, what to try next, and whether a retry is safe.
import { type ActionResult, ConnectionError, Fault, TransportError } from '../client';
import { NoRelayError, UserError } from '../home/user-error';
import { messageOf } from '../protocol/problem';
import type { ResolvedTarget } from '../protocol/target';
import { errorReply, UNKNOWN } from './error-reply';
import { harmless, mention, quote } from './text';
import { Interruption, type Outcome, type Reply, UsageError, type Call as WholeCall } from './tool';

type Call = Omit<WholeCall, 'connection'>;
type RuntimeError = NonNullable<ActionResult['error']>;

const LONGEST_QUOTE = 300;
const LONGEST_MESSAGE = 2000;
const QUOTED = /("(?:[^"\\]|\\.)*")/;
/** Where a batch or `fill` stopped. */
const STEP = /^(?:Step \d+|Field "(?:[^"\\]|\\.){0,250}"): /;

const AFTER_NO = 'A page normally stops at a no, and whatever it did show is below.';
const REAL_POINTER =
  'If something should have opened, it may need a real pointer. In Chrome, act hover with options {"preferredExecutionModes":["externalDriver"]}. In Firefox, act handoff.';

const TOOLS_FOR: Record<string, string> = {
  'web.state.get': 'snapshot',
  'ui.activate': 'click',
  'ui.enterText': 'type',
  'ui.choose': 'choose',
  'ui.toggle': 'fill with true or false',
  'ui.setValue': 'fill',
  'nav.navigate': 'navigate',
  'x.tabs.list': 'tabs',
  'x.tabs.select': 'tabs',
  'capabilities.get': 'act list',
};

/** The runtime speaks of UIAP's requests and ids, which the agent knows by other names. Quoted text stays as it is. */
export function inToolTerms(message: string, { references }: Call): string {
  const translate = (text: string) =>
    text
      .replace(
        /\b(?:ui|nav|x|web|capabilities)(?:\.[a-zA-Z]+)+/g,
        (id) => TOOLS_FOR[id] ?? (/^[ux]/.test(id) ? `act ${id}` : id),
      )
      .replace(/\b[a-z\d]{5}-\d+\b/g, (id) => references.of(id) ?? id)
      .replace('the instanceId target', 'that reference')
      .replace(/\bpayload\./g, '')
      .replace('Get the graph again', 'Take a snapshot')
      .replace('act again with args.dialog', 'do it again with dialog accept');
  let told = '';
  for (const [at, part] of message.split(QUOTED).entries()) {
    if (told.length > LONGEST_MESSAGE) return `${told}…`;
    told += at % 2 === 0 ? harmless(translate(part.slice(0, LONGEST_MESSAGE))) : requoted(part);
  }
  return /[.?!]$/.test(told) ? told : `${told}.`;
}

function requoted(json: string): string {
  try {
    return quote(JSON.parse(json), LONGEST_QUOTE);
  } catch {
    return quote(json.slice(1, -1), LONGEST_QUOTE);
  }
}

function candidateLine(each: ResolvedTarget, { references }: Call): string {
  return `${references.of(each.freshId ?? each.instanceId)} ${mention(each)}${each.within ? ` within ${quote(each.within, 80)}` : ''}`;
}

/** The first line says why. Any others list what there is to choose from. */
function explain({ code, message, detail = {} }: RuntimeError, call: Call): string[] {
  const place = harmless(STEP.exec(message)?.[0] ?? '');
  const list = (targets: unknown) => (targets as ResolvedTarget[]).map((each) => candidateLine(each, call));
  if (code === 'target_ambiguous' && detail.candidates)
    return [
      `${place}${Number(detail.count)} elements match. Give one's reference, or add within.`,
      ...list(detail.candidates),
    ];
  if (code === 'target_not_found' && detail.similar)
    return [
      `${place}No visible element has that role, name and row. Take a snapshot. Similar ones are below.`,
      ...list((detail.similar as ResolvedTarget[]).map((each) => ({ ...each, within: undefined }))),
    ];
  if (code === 'target_not_found' && /No visible \S+ matches/.test(message))
    return [`${place}No visible element has that role, name and row. Take a snapshot.`];
  if (detail.reason === 'document_gone')
    return [`${place}The reference is from a page that this tab no longer shows. Take a snapshot for new ones.`];
  if (detail.reason === 'hidden')
    return [
      `${inToolTerms(message, call)} Open or hover over what holds it, or take a snapshot: the page may have replaced it.`,
    ];
  if (Array.isArray(detail.invalid)) {
    const fields = detail.invalid.map(
      ({ name, message }) => `invalid ${quote(String(name))}: ${quote(String(message))}`,
    );
    return [`${place}The form was not sent. Correct the fields below, and send it again.`, ...fields];
  }
  return [
    inToolTerms(message.replace(/ It may still have had an effect.*$/, ' Check that it is the right element.'), call),
  ];
}

export function outcomeOf({ status, error }: ActionResult): Outcome {
  const reason = String(error?.detail?.reason);
  if (status === 'succeeded') return 'done';
  if (error?.code === 'confirmation_denied' || /^(?:policy|person|taken_over|stopped)$/.test(reason)) return 'denied';
  return reason === 'agent' ? 'cancelled' : 'failed';
}

export function failureLines(result: ActionResult, call: Call): string[] {
  const { error = { code: 'internal_runtime_error', message: 'No reason was given.' }, sideEffectState } = result;
  const outcome = outcomeOf(result);
  const [why, ...details] = explain(error, call);
  const nothing = STEP.test(error.message) ? 'That step did nothing' : 'Nothing was done';
  const next = {
    none:
      outcome === 'denied'
        ? `${nothing}. Do not try another way: ask the person.`
        : `${nothing}, so a retry is safe${error.retryable === false ? ', but will not help' : ''}.`,
    applied: 'It had an effect, so do not simply retry.',
    unknown: error.detail?.dialog ? AFTER_NO : UNKNOWN,
  }[sideEffectState];
  const label = outcome === 'denied' ? 'Denied' : outcome === 'cancelled' ? 'Cancelled' : 'Failed';
  const needsPointer =
    result.actionId === 'x.hover' &&
    error.code === 'verification_failed' &&
    result.chosenExecutionMode !== 'externalDriver';
  return [`${label} (${harmless(error.code)}): ${why} ${next}`, ...details, ...(needsPointer ? [REAL_POINTER] : [])];
}

/** The reply to a call that threw. */
export function replyToError(error: unknown, call: Call): Reply {
  if (error instanceof Interruption) return error.reply;
  const [outcome, code, text] = classify(error, call);
  return errorReply(outcome, code, text, text.endsWith(UNKNOWN) ? 'unknown' : 'none');
}

function classify(error: unknown, call: Call): [Outcome, string, string] {
  const message = harmless(messageOf(error));
  if (error instanceof UsageError) return ['misused', 'bad_request', message];
  if (call.signal.aborted && error === call.signal.reason)
    return ['cancelled', 'cancelled', 'Cancelled. Nothing was done.'];
  if (error instanceof ConnectionError && error.outcome === 'unknown')
    return ['failed', 'connection_lost', `The connection was lost. ${message} ${UNKNOWN}`];
  if (error instanceof TransportError) return ['failed', 'refused', `Refused: ${message} Nothing was done.`];
  if (error instanceof ConnectionError || error instanceof NoRelayError)
    return ['disconnected', 'no_connection', `No connection: ${message} Nothing was done.`];
  if (error instanceof UserError) return ['misused', 'bad_setting', message];
  if (!(error instanceof Fault)) return ['failed', 'internal_error', `Something broke: ${message} ${UNKNOWN}`];

  const { code, detail } = error;
  if (Array.isArray(detail?.browsers)) {
    const names = detail.browsers.map((name) => quote(String(name))).join(', ');
    const how = call.spell('tabs', { browser: 'NAME' });
    return ['misused', code, `Choose the browser by its name: ${how}. There are: ${names}.`];
  }
  const why = inToolTerms(error.message, call);
  if (code === 'bad_request' || code === 'invalid_message') return ['misused', code, why];
  if (code === 'runtime_unavailable') return ['disconnected', code, `No tab to work in: ${why} Nothing was done.`];
  return [
    code === 'permission_denied' ? 'denied' : 'failed',
    code,
    `Refused (${harmless(code)}): ${why} Nothing was done.`,
  ];
}
