// Prints both rates for a file of labelled controls: npx jiti test/unit/risk/measure.ts FILE [--misses]
import { parseArgs } from 'node:util';
import { judgeFile, shareAsking } from './controls';

const { values, positionals } = parseArgs({ allowPositionals: true, options: { misses: { type: 'boolean' } } });

for (const file of positionals) {
  const { risky, harmless } = judgeFile(file);
  const rate = (controls) =>
    `${controls.filter(({ asks }) => asks).length} of ${controls.length} (${(100 * shareAsking(controls)).toFixed(1)}%)`;
  console.log(`${file}: asks about ${rate(risky)} risky and ${rate(harmless)} harmless controls`);
  const misses = [...risky.filter(({ asks }) => !asks), ...harmless.filter(({ asks }) => asks)];
  if (values.misses) for (const { lang, line } of misses) console.log(`  ${lang} ${line}`);
}
