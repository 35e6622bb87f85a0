// The errors of target resolution, which one frame or several together may raise.
import { Problem } from './problem';
import type { ActionTarget, ResolvedTarget } from './target';
import { mention, shorten } from './text';

/** It leaves out what the agent asked for, which may be a guess at a secret. */
export function notFound({ ref }: ActionTarget, similar: ResolvedTarget[] = []): Problem {
  const what =
    ref?.by === 'semantic'
      ? `No visible ${ref.role} matches the target.`
      : `Nothing matches the ${ref?.by ?? 'expected'} target.`;
  const hint =
    similar.length > 0 ? `There are: ${similar.map(mention).join(', ')}.` : 'See what is there with web.state.get.';
  return new Problem('target_not_found', `${what} ${hint}`, similar.length > 0 ? { similar } : undefined);
}

export function ambiguous(count: number, candidates: ResolvedTarget[]): Problem {
  const listed = candidates.map(
    (each) =>
      `${mention(each)}${each.within ? ` within ${JSON.stringify(shorten(each.within, 60))}` : ''} (${each.instanceId})`,
  );
  const message = `${count} elements match: ${listed.join(', ')}${count > candidates.length ? ', …' : ''}. Add "within", a scope or a document, or use an instanceId.`;
  return new Problem('target_ambiguous', message, { count, candidates });
}
