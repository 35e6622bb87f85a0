import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { testedBrowsers } from '../support/browsers';

test.each(testedBrowsers)('the example agent creates and publishes a video in %s', async (browser) => {
  const args = ['scripts/start.js', '--headless', '--browser', browser];

  const { stdout } = await promisify(execFile)(process.execPath, args, { timeout: 50_000 });

  expect(stdout).toContain('headless, with controller approval');
  expect(stdout).toMatch(/Publish it.*\n {2}granting: .*\n {2}succeeded\n$/);
});
