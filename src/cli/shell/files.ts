// What the shell reads and writes on the agent's behalf.
import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { limits } from '../../protocol/limits';
import { quote } from '../../tools/text';
import { type Reply, UsageError } from '../../tools/tool';

/** Base64 makes three bytes four. */
const MOST_UPLOAD_BYTES = (limits.bodyBytes / 4) * 3 - 65_536;

function onFile<T>(path: string, verb: string, job: () => T): T {
  try {
    return job();
  } catch (error) {
    throw new UsageError(
      `${quote(path)} cannot be ${verb} (${(error as NodeJS.ErrnoException).code}). Check the path.`,
    );
  }
}

export async function filesAt(paths: string[]) {
  const bytes = paths.reduce((sum, path) => sum + onFile(path, 'read', () => statSync(path).size), 0);
  if (bytes > MOST_UPLOAD_BYTES)
    throw new UsageError(
      `An upload holds at most ${Math.floor(MOST_UPLOAD_BYTES / 1e6)} MB. Hand it to the person with handoff.`,
    );
  const { getMimeType } = await import('hono/utils/mime');
  return paths.map((path) => ({
    name: basename(path),
    mimeType: getMimeType(path)?.split(';')[0] ?? 'application/octet-stream',
    base64: onFile(path, 'read', () => readFileSync(path, 'base64')),
  }));
}

/** `-` stands for standard input, which keeps a long or secret text out of the command line. */
export async function orInput(text: unknown): Promise<unknown> {
  if (text !== '-' || process.stdin.isTTY) return text;
  const input = await (await import('node:stream/consumers')).text(process.stdin);
  return input.replace(/\r?\n$/, '');
}

/** Without a path, under a name that no other file has. */
export function withImageSaved(reply: Reply, path = `screenshot-${Date.now()}.png`): Reply {
  const { image, text, data } = reply;
  if (!image) return reply;
  const file = resolve(path);
  onFile(file, 'written', () => writeFileSync(file, image.base64, 'base64'));
  return { ...reply, text: `${text}\nSaved as ${quote(file, 4096)}`, data: { ...data, file } };
}
