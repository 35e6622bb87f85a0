export const BROWSERS = ['chrome', 'firefox'] as const;
export type BrowserName = (typeof BROWSERS)[number];

/** The environment variable that names each browser's executable. */
export const PATH_SETTINGS: Record<BrowserName, string> = {
  chrome: 'UIAP_BRIDGE_CHROME',
  firefox: 'UIAP_BRIDGE_FIREFOX',
};

export function hasDisplay(): boolean {
  const { platform, env } = process;
  return platform === 'darwin' || platform === 'win32' || Boolean(env.DISPLAY || env.WAYLAND_DISPLAY);
}
