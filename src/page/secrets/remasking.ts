import type { GraphElement } from '../../protocol/graph';
import { REDACTED } from '../../protocol/text';
import { showsSecret } from './mask';
import { secretParameters } from './secrets';
import { secretValues } from './values';

/** Differs from before whenever text or an address may be masked in another way. */
export function maskingVersion(): number {
  return secretValues.version + secretParameters.size;
}

/** Finds what was described before a secret became known, or ceased to be hidden. */
export class Remasking {
  #version = secretValues.version;

  outdated<Item extends { entry: GraphElement | undefined }>(listed: Iterable<Item>): Item[] {
    if (this.#version === secretValues.version) return [];
    this.#version = secretValues.version;
    return [...listed].filter(({ entry }) =>
      [
        entry?.name,
        entry?.stableId,
        entry?.state?.textValue,
        entry?.state?.error,
        entry?.state?.options?.join('\n'),
      ].some((text) => text && (text.includes(REDACTED) || showsSecret(text))),
    );
  }
}
