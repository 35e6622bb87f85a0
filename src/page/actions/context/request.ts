// What a control would send, as its markup tells: by a form, or through Rails, Turbo, htmx and their kin.
import type { Effect } from '../../../messaging/effect';
import { shorten } from '../../../protocol/text';
import { closest } from '../../dom/tree';
import { isSubmitter } from '../../input/key-defaults';
import type { Trigger } from '../plan';
import { formOf } from './fields';

const QUESTIONS = ['data-confirm', 'data-turbo-confirm', 'hx-confirm', 'data-hx-confirm', 'wire:confirm', 'up-confirm'];
const METHODS = ['data-method', 'data-turbo-method', 'up-method'];
const HTMX_REQUEST = /^(?:data-)?hx-(post|put|patch|delete)$/;
const CONFIRM_CALL = /\bconfirm\(\s*(['"`])(.{1,300}?)(?<!\\)\1/;

const absolute = (address: string | null | undefined) =>
  address ? URL.parse(address, document.baseURI)?.href : undefined;

function submits({ control, gesture }: Trigger, form: HTMLFormElement): boolean {
  if (gesture === 'change') return /submit\(/i.test(control.getAttribute('onchange') ?? '');
  return gesture === 'press' && (control === form || isSubmitter(control));
}

function formFacts(trigger: Trigger, form: HTMLFormElement): NonNullable<Effect['form']> {
  const isSubmitted = submits(trigger, form);
  const attribute = (name: string) =>
    (isSubmitted && trigger.control.getAttribute(`form${name}`)) || form.getAttribute(name) || undefined;
  const method = attribute('method')?.toLowerCase();
  const action = attribute('action');
  return {
    submits: isSubmitted,
    method: method === 'post' || method === 'dialog' ? method : 'get',
    action: /^(?:#|javascript:)/.test(action ?? '') ? undefined : absolute(action),
    search: Boolean(closest(form, 'search, [role=search]')) || isOnlyForSearching(form),
  };
}

/** A form for a message or a payment may have a search field too, to pick a person. */
function isOnlyForSearching(form: HTMLFormElement): boolean {
  const hasField = form.querySelector('[type=search], [role=searchbox]') !== null;
  return hasField && form.querySelector('textarea, [type=password], [autocomplete^=cc-]') === null;
}

function requestOn(element: Element): Effect['request'] {
  const htmx = element.getAttributeNames().find((name) => HTMX_REQUEST.test(name));
  const overridden =
    element instanceof HTMLFormElement ? element.querySelector('input[type=hidden][name=_method]') : element;
  const names = [
    htmx?.match(HTMX_REQUEST)?.[1],
    ...METHODS.map((name) => element.getAttribute(name)),
    overridden?.getAttribute('name') === '_method' ? overridden.getAttribute('value') : undefined,
  ];
  const method = names.find((name) => /^(?:post|put|patch|delete)$/i.test(name ?? ''))?.toLowerCase();
  const address = absolute(element.getAttribute(htmx ?? 'href'));
  return method ? { method: method === 'delete' ? method : 'post', address } : undefined;
}

function questionOn(element: Element): string | undefined {
  const handler = ['onclick', 'onchange', 'onsubmit'].map((name) => element.getAttribute(name) ?? '').join(';');
  const question =
    QUESTIONS.map((name) => element.getAttribute(name)).find(Boolean) ?? handler.match(CONFIRM_CALL)?.[2];
  return question && shorten(question, 300);
}

export function sendingOf(trigger: Trigger): Pick<Effect, 'form' | 'request' | 'question' | 'href'> {
  const { control } = trigger;
  const element = formOf(control);
  const form = element && formFacts(trigger, element);
  const senders = element && form?.submits ? [control, element] : [control];
  return {
    form,
    href: control.matches('a, area') ? absolute(control.getAttribute('href')) : undefined,
    request: senders.map(requestOn).find(Boolean),
    question: senders.map(questionOn).find(Boolean),
  };
}
