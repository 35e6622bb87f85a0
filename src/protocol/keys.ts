export const MODIFIERS = ['Alt', 'Control', 'Meta', 'Shift'] as const;
export type Modifier = (typeof MODIFIERS)[number];

/** One key of a US keyboard, and the modifiers held with it. */
export interface Chord {
  key: string;
  code: string;
  keyCode: number;
  modifiers: Modifier[];
}

const NAMED_KEYS: Record<string, number> = {
  Backspace: 8,
  Tab: 9,
  Enter: 13,
  Escape: 27,
  PageUp: 33,
  PageDown: 34,
  End: 35,
  Home: 36,
  ArrowLeft: 37,
  ArrowUp: 38,
  ArrowRight: 39,
  ArrowDown: 40,
  Insert: 45,
  Delete: 46,
  ContextMenu: 93,
  ...Object.fromEntries(Array.from({ length: 12 }, (_, at) => [`F${at + 1}`, 112 + at])),
};

const PUNCTUATION: [characters: string, code: string, keyCode: number][] = [
  [' ', 'Space', 32],
  [';:', 'Semicolon', 186],
  ['=+', 'Equal', 187],
  [',<', 'Comma', 188],
  ['-_', 'Minus', 189],
  ['.>', 'Period', 190],
  ['/?', 'Slash', 191],
  ['`~', 'Backquote', 192],
  ['[{', 'BracketLeft', 219],
  ['\\|', 'Backslash', 220],
  [']}', 'BracketRight', 221],
  ['\'"', 'Quote', 222],
];

const SPELLINGS = new Map<string, string>([
  ...[...Object.keys(NAMED_KEYS), ...MODIFIERS].map((name) => [name.toLowerCase(), name] as const),
  ...Object.entries({ ctrl: 'Control', cmd: 'Meta', command: 'Meta', option: 'Alt', esc: 'Escape', del: 'Delete' }),
  ...Object.entries({ return: 'Enter', numpadenter: 'Enter', '\n': 'Enter', '\r': 'Enter', '\t': 'Tab', space: ' ' }),
  ...Object.entries({ up: 'ArrowUp', down: 'ArrowDown', left: 'ArrowLeft', right: 'ArrowRight' }),
]);

export function chordOf(key: string, modifiers: Modifier[] = []): Chord {
  const named = NAMED_KEYS[key];
  if (named) return { key, code: key, keyCode: named, modifiers };
  if (/^[a-z\d]$/i.test(key)) {
    const upper = key.toUpperCase();
    return { key, code: `${/\d/.test(key) ? 'Digit' : 'Key'}${upper}`, keyCode: upper.charCodeAt(0), modifiers };
  }
  const [, code = '', keyCode = 0] = PUNCTUATION.find(([characters]) => characters.includes(key)) ?? [];
  return { key, code, keyCode, modifiers };
}

export function modifierOf(typed: string): Modifier | undefined {
  return MODIFIERS.find((name) => name === SPELLINGS.get(typed.trim().toLowerCase()));
}

/** Reads `Enter`, `Control+a` or `ctrl + shift + z`. */
export function parseChord(typed: string): Chord | undefined {
  const parts = typed.length === 1 ? [typed] : typed.split(/\+(?!\s*$)/).map((part) => part.trim());
  const last = parts.pop() ?? '';
  const modifiers = parts.map(modifierOf).filter((modifier) => modifier !== undefined);
  let key = SPELLINGS.get(last.toLowerCase()) ?? last;
  if (modifiers.length < parts.length || !(Object.hasOwn(NAMED_KEYS, key) || [...key].length === 1)) return undefined;
  if (modifiers.length > 0 && key.length === 1)
    key = modifiers.includes('Shift') ? key.toUpperCase() : key.toLowerCase();
  return chordOf(key, modifiers);
}

/** The character that the chord types, if any. */
export function characterOf({ key, modifiers }: Chord): string | undefined {
  return [...key].length === 1 && modifiers.every((modifier) => modifier === 'Shift') ? key : undefined;
}

export function usesClipboard({ key, modifiers }: Chord): boolean {
  return /^(?:Insert|Delete)$/.test(key)
    ? modifiers.length > 0
    : /^[cvx]$/i.test(key) && modifiers.some((modifier) => modifier !== 'Shift');
}
