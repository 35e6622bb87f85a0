import { printable } from './browser-names';
import { HomeFile, WrongField } from './files';

const FIELDS = ['id', 'name', 'token', 'key', 'pairedAt'] as const;

export type PairingRecord = Record<(typeof FIELDS)[number], string>;

const file = new HomeFile<{ pairings: PairingRecord[] }>('pairings.json', ({ pairings }) => {
  if (!Array.isArray(pairings)) throw new WrongField('pairings', 'a list');
  return { pairings: pairings.map(readRecord) };
});

function readRecord(record: PairingRecord | null, index: number): PairingRecord {
  const wrong = FIELDS.find((field) => typeof record?.[field] !== 'string' || !record[field].trim());
  if (wrong || !record) throw new WrongField(`pairings.${index}.${wrong}`, 'a text');
  return { ...record, name: printable(record.name) };
}

export function readPairings(): PairingRecord[] {
  return file.read()?.pairings ?? [];
}

/** Gives the pairings as they are afterwards. */
export function changePairings(change: (pairings: PairingRecord[]) => PairingRecord[]): PairingRecord[] {
  const pairings = change(readPairings());
  file.update({ pairings });
  return pairings;
}
