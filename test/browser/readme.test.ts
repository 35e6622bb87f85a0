import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { expect } from 'vitest';
import { inEachBrowser } from '../support/browsers';

const example = readFileSync('README.md', 'utf8').match(/```sh\n(uiap\(\)[^`]*)```/)[1];

inEachBrowser({}, (test) => {
  test.skipIf(process.platform === 'win32')(
    "the README's curl example follows a link",
    async ({ bridge, visit, reported }) => {
      await visit('<h1>Example</h1><a href="/more">More</a>', { '/more': `<script>report('followed')</script>` });
      const env = { ...process.env, UIAP_BRIDGE_URL: bridge.baseUrl, UIAP_BRIDGE_TOKEN: bridge.token };

      // curl ends the stream at its time limit, and calls that a failure.
      const { stdout } = await promisify(execFile)('bash', ['-c', `${example}true`], { env });

      expect(stdout).toContain('"name":"Example"');
      expect(stdout).toMatch(/"type":"action.result".*"status":"succeeded"/);
      await reported(['followed']);
    },
  );
});
