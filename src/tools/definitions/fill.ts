import type { Action, ActionResult, ActionTarget } from '../../client';
import { READERS } from '../arguments';
import { inTurn } from '../in-turn';
import { perform } from '../perform';
import { looksLikeReference } from '../references';
import { FILLABLE, refOf, requiredTarget } from '../target';
import { counted, quote } from '../text';
import { type Call, defineTool, Interruption, type Reply, UsageError } from '../tool';

const MOST_FIELDS = 100;

interface Field {
  key: string;
  value: unknown;
  /** Known beforehand only for a reference. A name may be of a field that an earlier one brings up. */
  target: ActionTarget | undefined;
}

/** Nothing if that action cannot take the value. */
function actionFor(actionId: string, target: ActionTarget | undefined, value: unknown): Action | undefined {
  if (actionId === 'ui.enterText') return { actionId, target, args: { text: String(value) } };
  if (actionId === 'ui.setValue') return { actionId, target, args: { value: String(value) } };
  if (actionId === 'ui.choose')
    return { actionId, target, args: { option: Array.isArray(value) ? value : String(value) } };
  const checked = actionId === 'ui.toggle' ? READERS.boolean(value) : undefined;
  return checked === undefined ? undefined : { actionId, target, args: { checked } };
}

const guessFor = (value: unknown) =>
  typeof value === 'boolean' ? 'ui.toggle' : Array.isArray(value) ? 'ui.choose' : 'ui.enterText';

/** The first fields, as far as they are known and take text. */
function typeable(fields: Field[]): Field[] {
  const end = fields.findIndex(({ target, value }) => !target || guessFor(value) !== 'ui.enterText');
  return end < 0 ? fields : fields.slice(0, end);
}

/** Gives a result for each field that the batch came to. */
async function typeInto(fields: Field[], call: Call): Promise<ActionResult[]> {
  const steps = fields.map(({ target, value }) => actionFor('ui.enterText', target, value));
  const batch = await perform({ actionId: 'x.batch', args: { steps } }, call);
  return (batch.returnValue?.results as ActionResult[] | undefined) ?? [batch];
}

/** Only the page knows what kind of field it is. A wrong guess touches nothing, and is told the right action. */
async function fillIn(field: ActionTarget, value: unknown, typed: ActionResult | undefined, call: Call) {
  const result = typed ?? (await perform(actionFor(guessFor(value), field, value) as Action, call));
  const { error, sideEffectState } = result;
  const advice = error?.detail?.reason === 'wrong_kind' ? /Use (ui\.\w+)\.$/.exec(error.message)?.[1] : undefined;
  const advised = advice && sideEffectState === 'none' ? actionFor(advice, field, value) : undefined;
  return advised ? perform(advised, call) : result;
}

/** Text that a combobox drops when it is left was only a search, so then the option is chosen. */
async function settleCombobox(filled: ActionResult, value: unknown, call: Call): Promise<ActionResult[]> {
  const { actionId, status, resolvedTarget } = filled;
  if (actionId !== 'ui.enterText' || status !== 'succeeded' || resolvedTarget?.role !== 'combobox') return [];
  const target: ActionTarget = { ref: { by: 'instanceId', value: resolvedTarget.instanceId } };
  const left = await perform(actionFor('ui.setValue', target, value) as Action, call);
  if (left.error?.code !== 'verification_failed') return [left];
  return [left, await perform(actionFor('ui.choose', target, value) as Action, call)];
}

async function fillAll(fields: Field[], call: Call): Promise<Reply> {
  let typed: ActionResult[] = [];
  let reached = 0;
  const steps = fields.map((field, at) => async () => {
    const together = typed.length === 0 ? typeable(fields.slice(at)) : [];
    // A batch that waits for approval goes on by itself once it has that.
    reached = at + Math.max(1, together.length);
    if (together.length > 1) typed = await typeInto(together, call);
    reached = at + 1;
    const target = field.target ?? (await requiredTarget({ name: field.key }, call, FILLABLE));
    const filled = await fillIn(target, field.value, typed.shift(), call);
    const results = [filled, ...(await settleCombobox(filled, field.value, call))];
    for (const { error } of results) if (error) error.message = `Field ${quote(field.key, 40)}: ${error.message}`;
    return results;
  });
  const reply = await inTurn(steps, call, `Filled in ${counted(fields.length, 'field')}.`).catch((error) =>
    error instanceof Interruption ? error.reply : Promise.reject(error),
  );
  const left = fields.slice(reached);
  if (left.length === 0) return reply;
  const keys = left.map(({ key }) => quote(key, 40)).join(', ');
  if (reply.outcome !== 'pending' || !call.sequels)
    return { ...reply, text: `${reply.text}\nSend the later fields again: ${keys}` };
  // A session has one request at a time.
  call.sequels.clear();
  call.sequels.set((reply.data as { id: string }).id, (later) => fillAll(left, later));
  return { ...reply, text: `${reply.text}\nOnce it is approved, the later fields follow by themselves: ${keys}` };
}

export const fillTool = defineTool({
  name: 'fill',
  description: 'Fills in several fields of any kind, in order, without sending the form.',
  parameters: {
    fields: {
      type: 'object',
      required: true,
      description: 'Values by ref or field name, like {"kd4":"Ada","Size":"Large","Agree":true}',
    },
  },
  async run({ fields: given }, call) {
    const entries = Object.entries(given);
    if (entries.length === 0 || entries.length > MOST_FIELDS) throw new UsageError(`Give 1 to ${MOST_FIELDS} fields.`);
    const [wrong] = entries.find(([, value]) => READERS.texts(value) === undefined) ?? [];
    if (wrong !== undefined) throw new UsageError(`${quote(wrong, 40)} needs text, a number, true, false or a list.`);
    const fields = entries.map(([key, value]): Field => {
      // A name such as "line2" only looks like a reference.
      const isReference = looksLikeReference(key) && call.references.resolve(key) !== undefined;
      return { key, value, target: isReference ? { ref: refOf(key, call) } : undefined };
    });
    return fillAll(fields, call);
  },
});
