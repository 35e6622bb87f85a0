import { type Fields, HomeFile, WrongField } from './files';

export interface Tokens {
  agents: string;
  /** Pairs and unpairs browsers, and stops the relay. No agent is given it. */
  owner: string;
}

// Loaded on use, which a shell command with a relay in its environment never comes to.
export const newToken = () => process.getBuiltinModule('node:crypto').randomBytes(32).toString('hex');

function tokenIn(fields: Fields, name: keyof Tokens): string {
  const token = fields[name];
  if (typeof token === 'string' && /^[\w.~+/=-]{32,}$/.test(token.trim())) return token.trim();
  throw new WrongField(name, 'a token of at least 32 letters and digits');
}

export const tokensFile = new HomeFile<Tokens>('tokens.json', (fields) => ({
  agents: tokenIn(fields, 'agents'),
  owner: tokenIn(fields, 'owner'),
}));

/** They are made on first use. */
export function ownTokens(): Tokens {
  return tokensFile.readOrCreate(() => ({ agents: newToken(), owner: newToken() }));
}
