import { readdirSync, readFileSync } from 'node:fs';
import { wrongImports } from './lib/import-rules.js';

const files = ['src', 'entrypoints']
  .flatMap((folder) => readdirSync(folder, { recursive: true }).map((file) => `${folder}/${file}`))
  .map((file) => file.replaceAll('\\', '/'))
  .filter((file) => /\.tsx?$/.test(file));
const faults = files.flatMap((file) => wrongImports(file, readFileSync(file, 'utf8')));

console.log(faults.join('\n') || `The imports of ${files.length} files point the right way.`);
if (faults.length > 0) process.exitCode = 1;
