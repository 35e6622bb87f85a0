import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { UserError } from '../home/user-error';

export function checkedBuild(folder: string): string {
  if (existsSync(join(folder, 'manifest.json'))) return folder;
  throw new UserError(`There is no built extension in ${folder}. Run "npm run build" first.`);
}
