import { type ComponentChild, createContext } from 'preact';
import { useContext } from 'preact/hooks';
import type messages from '../../public/_locales/en/messages.json';

export type MessageKey = keyof typeof messages;
export type Translate = (key: MessageKey, substitutions?: string[]) => string;

export const Translation = createContext<Translate>((key) => key);

export function useTranslate(): Translate {
  return useContext(Translation);
}

/** A message with elements for its placeholders, so that each language keeps its own word order. */
export function withElements(t: Translate, key: MessageKey, elements: ComponentChild[]): ComponentChild[] {
  const slots = elements.map((_, index) => `{${index}}`);
  return t(key, slots)
    .split(/\{(\d)\}/)
    .map((part, index) => (index % 2 === 0 ? part : elements[Number(part)]));
}
