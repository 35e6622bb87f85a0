import { z } from './zod';

/** The file that `uiap-bridge open` writes into its private copy of the extension, in place of pairing. */
export const LAUNCH_FILE = 'launch.json';

export const launchConfig = z.object({
  baseUrl: z.string(),
  /** The link's token, never the agents'. */
  token: z.string(),
  /** The extension loads this in a tab, shares the tab and allows its site. */
  url: z.string(),
  /** More allowed sites, as `siteOf` gives them. */
  sites: z.array(z.string()),
  approvals: z.enum(['user', 'controller']),
  /** Whether the popup also opens as a window of its own. */
  popup: z.boolean(),
});
export type LaunchConfig = z.infer<typeof launchConfig>;
