import { listNames, named, printable } from '../../home/browser-names';
import { changePairings, type PairingRecord, readPairings } from '../../home/pairings';
import { UserError } from '../../home/user-error';
import { reloadRelay } from './ask-relay';
import { type JsonFlag, print } from './flags';

export async function unpair(name: string, flags: JsonFlag & { all?: boolean }): Promise<void> {
  if (flags.all && name) throw new UserError('Give either a name or --all.');
  const paired = readPairings();
  const chosen = flags.all ? paired : [theOneMeant(paired, name.trim())];
  changePairings((all) => all.filter(({ id }) => !chosen.some((each) => each.id === id)));
  await reloadRelay();
  const prose = chosen.length > 0 ? `Unpaired ${listNames(chosen)}.` : 'No browser was paired.';
  print(flags, { unpaired: chosen.map((each) => each.name) }, prose);
}

function theOneMeant(paired: PairingRecord[], name: string): PairingRecord {
  if (paired.length === 0) throw new UserError('No browser is paired.');
  const matches = name ? named(paired, name) : paired;
  const [match, another] = matches;
  if (!match) throw new UserError(`No browser is called "${printable(name)}". Paired: ${listNames(paired)}.`);
  if (another) throw new UserError(`Name one of ${listNames(matches)}, or give --all.`);
  return match;
}
