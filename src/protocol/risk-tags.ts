/** The effects that words on a page can name. */
export const harms = ['delete', 'pay', 'order', 'send', 'publish', 'access', 'upload'] as const;
export type Harm = (typeof harms)[number];

export const riskTags = [...harms, 'unknown', 'declared', 'site', 'dialog', 'repost', 'unsaved', 'change'] as const;
export type RiskTag = (typeof riskTags)[number];
