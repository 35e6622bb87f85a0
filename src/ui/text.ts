/** Common in honest text, and nothing is lost without them: soft hyphens and left-to-right or right-to-left marks. */
const NEEDLESS = /[\u00ad\u200e\u200f]/g;
/** All that is invisible or reorders text, but for the joiners and the selector that emoji and some scripts need. */
const DISGUISING = /(?!\u200c|\u200d|\ufe0f)[\p{Cc}\p{Cf}\p{Cs}\p{Co}\p{Default_Ignorable_Code_Point}\u2800]/gu;
/** Piled on one letter, marks would paint over the lines around it, and joiners would use up the limit unseen. */
const PILE = /((?:\p{M}|\u200c|\u200d){3})(?:\p{M}|\u200c|\u200d)+/gu;

/** A page's or an agent's text on one line, with hidden characters made visible, and at most `limit` long. */
export function displayText(text: string, limit: number): { shown: string; omitted: number } {
  const plain = text
    .replace(NEEDLESS, '')
    .replace(/\s+/g, ' ')
    .replace(DISGUISING, '\ufffd')
    .replace(PILE, '$1')
    .trim();
  if (plain.length <= limit) return { shown: plain, omitted: 0 };
  const start = plain.slice(0, limit).replace(/\p{Cs}$/u, '');
  return { shown: `${start}…`, omitted: plain.length - start.length };
}
