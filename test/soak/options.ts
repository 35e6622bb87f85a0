const MODES = ['faults', 'memory', 'idle'];

function positive(name: string, fallback: number): number {
  const value = Number(process.env[name]?.trim() || fallback);
  if (value > 0 && Number.isFinite(value)) return value;
  throw new Error(`${name} must be a number above 0`);
}

function mode(): string {
  const typed = process.env.UIAP_SOAK_MODE?.trim().toLowerCase() || 'faults';
  if (MODES.includes(typed)) return typed;
  throw new Error(`UIAP_SOAK_MODE must be one of ${MODES.join(', ')}`);
}

export const options = {
  mode: mode(),
  seed: positive('UIAP_SOAK_SEED', 1),
  /** Of the numbers of actions and faults, and of the idle time. */
  scale: positive('UIAP_SOAK_SCALE', 1),
  /** Only the faults whose names hold one of these texts. */
  faults: process.env.UIAP_SOAK_FAULTS?.trim()
    .toLowerCase()
    .split(/\s*,\s*/) ?? [''],
  /** A run that is not over by then fails. */
  limitMs: positive('UIAP_SOAK_MINUTES', mode() === 'memory' ? 30 : 14) * 60_000,
};
