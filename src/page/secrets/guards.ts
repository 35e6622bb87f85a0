// Where hiding a secret is not enough: input that could bring it to light, and what the risk judge is told.

import type { Effect } from '../../messaging/effect';
import { type Chord, characterOf, usesClipboard } from '../../protocol/keys';
import { REDACTED } from '../../protocol/text';
import { lineage } from '../dom/tree';
import { isEditor, isTextField } from '../input/editing';
import { mask, maskUrl, openPartsOf, showsSecret } from './mask';
import { holdsSecret, isSecret } from './secrets';
import { secretValues } from './values';

/** A plain field or an editor with a secret among its text. One edit there could leave the rest of it unhidden. */
export function hasSecretInText(field: Element): boolean {
  const text = isTextField(field) ? field.value : isEditor(field) ? field.innerText : '';
  return showsSecret(text) && !isSecret(field);
}

function isCaretAtEnd(field: Element): boolean {
  if (isTextField(field)) return field.selectionStart === field.value.length;
  const rest = getSelection()?.rangeCount ? getSelection()?.getRangeAt(0).cloneRange() : undefined;
  rest?.setEndAfter(field);
  return rest?.toString().trim() === '';
}

/** Why the key may not be pressed there, if it could bring a secret to light. */
export function keyRefusal(element: Element, chord: Chord): string | undefined {
  const { key } = chord;
  if (usesClipboard(chord) && (isSecret(element) || (element !== document.body && holdsSecret(element))))
    return 'holds a secret, which no key may copy';
  const breaksLine = key === 'Enter' && !(element instanceof HTMLInputElement);
  const edits = usesClipboard(chord) || characterOf(chord) !== undefined || key === 'Backspace' || key === 'Delete';
  return (edits || breaksLine) && hasSecretInText(element) && (edits || !isCaretAtEnd(element))
    ? 'holds a secret, which can only be replaced. Use ui.enterText or ui.clearText'
    : undefined;
}

/** Whether a drag could put a secret into a field: it carries the selection, or a link's address, besides its target. */
export function dropsSecret(source: Element, zone: Element): boolean {
  if (!isTextField(zone) && !isEditor(zone) && !zone.querySelector('input, textarea, [contenteditable]')) return false;
  const dragged = lineage(source).find((each) => (each as HTMLElement).draggable);
  if (dragged instanceof HTMLAnchorElement && maskUrl(dragged.href) !== dragged.href) return true;
  if (dragged && holdsSecret(dragged) && (isTextField(zone) || isEditor(zone))) return true;
  const selection = getSelection();
  if (!selection?.containsNode(source, true) || selection.isCollapsed) return false;
  const [around] = lineage(selection.getRangeAt(0).commonAncestorContainer);
  return showsSecret(selection.toString()) || (around !== undefined && holdsSecret(around));
}

/** An effect as it may leave the frame. A password such as "Delete 3" hides a button's words, so then we ask. */
export function concealEffect(effect: Effect): Effect {
  if (effect.gesture === 'type') return effect;
  const { href, form, request, question, prompt, button } = effect;
  const told: Effect = {
    ...effect,
    hints: effect.hints.map(mask),
    href: href && maskUrl(href),
    form: form && { ...form, action: form.action && maskUrl(form.action) },
    request: request && { ...request, address: request.address && maskUrl(request.address) },
    question: question && mask(question),
    prompt: prompt && mask(prompt),
    button: button && concealEffect(button),
  };
  const addresses = [told.href, told.form?.action, told.request?.address].map(openPartsOf);
  const words = [told.name, told.option, told.dialog, told.question, told.hints, addresses].join();
  const isGarbled = !secretValues.isEmpty && words.includes(REDACTED);
  return isGarbled ? { ...told, declared: told.declared ?? 'confirm' } : told;
}
