import type { ComponentChild } from 'preact';
import browser from 'webextension-polyfill';
import type messages from '../../public/_locales/en/messages.json';

export type MessageKey = keyof typeof messages;

export function t(key: MessageKey, ...substitutions: (string | number)[]): string {
  return browser.i18n.getMessage(
    key,
    substitutions.map((each) => each.toLocaleString()),
  );
}

/**
 * A message with elements for its placeholders, so that each language keeps its own word order.
 * What it has between backticks is set as code.
 */
export function rich(key: MessageKey, ...elements: ComponentChild[]): ComponentChild[] {
  return t(key, ...elements.map((_, index) => `{${index}}`))
    .split(/(\{\d\}|`[^`]+`)/)
    .map((part, index) => {
      if (index % 2 === 0) return part;
      const inner = part.slice(1, -1);
      return part.startsWith('`') ? <code key={index}>{inner}</code> : elements[Number(inner)];
    });
}
