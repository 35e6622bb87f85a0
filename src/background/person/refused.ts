import type { Refusal } from '../../messaging/popup';

/** A command of the person's did nothing. The page that sent it has the words. */
export class Refused extends Error {
  constructor(readonly refusal: Refusal) {
    super(refusal);
  }
}
