import { Problem } from '../../../protocol/problem';
import { bestNamed, fold } from '../../../protocol/text';

export interface Option {
  element: Element;
  label: string;
  value: string | undefined;
}

const MOST_LISTED = 50;

export const quoted = (labels: string[]) => labels.map((label) => JSON.stringify(label)).join(', ');

/** By label or value. Only with `loosely` do whole words of a label count, and then only for one option. */
export function pick(options: Option[], wanted: string, loosely: boolean): Option | undefined {
  const { matches, closeness } = bestNamed(options, wanted, ({ label }) => label);
  if (closeness === 3) return matches[0];
  const byValue = options.find(({ value }) => value === wanted);
  if (byValue || closeness === 2) return byValue ?? matches[0];
  if (!loosely || matches.length < 2) return loosely ? matches[0] : undefined;
  const labels = matches.slice(0, MOST_LISTED).map(({ label }) => label);
  throw new Problem('target_ambiguous', `Several options match: ${quoted(labels)}.`, { options: labels });
}

export function noSuchOption(wanted: string, labels: Iterable<string>): Problem {
  const all = [...new Set(labels)];
  const options = all.slice(0, MOST_LISTED);
  const listed =
    options.length > 0
      ? `There are: ${quoted(options)}${all.length > options.length ? ', …' : ''}.`
      : 'The list showed none.';
  return new Problem('target_not_found', `There is no option ${JSON.stringify(wanted)}. ${listed}`, {
    reason: 'no_such_option',
    options,
    count: all.length,
  });
}

export function isSameLabel(a: string, b: string): boolean {
  return fold(a) === fold(b);
}
