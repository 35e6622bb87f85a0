import { defineConfig } from 'wxt';
import { leanFrame } from './config/lean-frame';
import { splitFrame } from './config/split-frame';

export default defineConfig({
  outDir: 'dist',
  outDirTemplate: '{{browser}}',
  manifestVersion: 3,
  imports: false,
  modules: ['@wxt-dev/webextension-polyfill'],
  vite: () => ({
    plugins: [leanFrame(), splitFrame()],
    oxc: { jsx: { runtime: 'automatic', importSource: 'preact' } },
  }),
  manifest: ({ browser }) => ({
    name: 'UIAP Bridge',
    description: '__MSG_extensionDescription__',
    default_locale: 'en',
    permissions: [
      'alarms',
      'downloads',
      'notifications',
      'scripting',
      'storage',
      'webNavigation',
      ...(browser === 'firefox' ? [] : ['debugger']),
    ],
    commands: { share: { suggested_key: { default: 'Alt+Shift+U' }, description: '__MSG_commandShare__' } },
    host_permissions: ['<all_urls>'],
    ...(browser === 'firefox' && {
      browser_specific_settings: {
        gecko: {
          id: 'bridge@uiap-bridge.invalid',
          strict_min_version: '142.0',
          data_collection_permissions: { required: ['websiteContent', 'browsingActivity'] },
        },
      },
    }),
  }),
});
