import type { IncomingMessage } from 'node:http';
import { dictionary, MEDIA_TYPE } from '../../protocol/envelope';
import { Refusal } from './refusal';

const MEDIA_TYPES = [MEDIA_TYPE, 'application/json'];
const utf8 = new TextDecoder('utf-8', { fatal: true });

/** The one JSON object that a body must be (HB §6.1), or a refusal. */
export async function readObject(request: IncomingMessage, maxBytes: number): Promise<Record<string, unknown>> {
  const [mediaType = ''] = (request.headers['content-type'] ?? '').split(';');
  if (!MEDIA_TYPES.includes(mediaType.trim().toLowerCase())) {
    throw new Refusal(415, 'invalid_message', `Content-Type: expected ${MEDIA_TYPES.join(' or ')}`);
  }
  const bytes = await readBytes(request, maxBytes);
  try {
    return dictionary.parse(JSON.parse(utf8.decode(bytes)));
  } catch {
    throw new Refusal(400, 'invalid_message', 'The body must be exactly one JSON object, in UTF-8');
  }
}

export function nestsDeeperThan(value: unknown, levels: number): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return levels === 0 || Object.values(value).some((child) => nestsDeeperThan(child, levels - 1));
}

// Hono's bodyLimit would turn every request into a web stream, which costs more than the rest of the hop.
function readBytes(request: IncomingMessage, maxBytes: number): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const refuse = () => reject(new Refusal(413, 'invalid_message', `The body may have at most ${maxBytes} bytes`));
    if (Number(request.headers['content-length']) > maxBytes) return refuse();
    const chunks: Buffer[] = [];
    let size = 0;
    request.on('data', (chunk: Buffer) => {
      size += chunk.length;
      if (size > maxBytes) refuse();
      else chunks.push(chunk);
    });
    request.on('end', () => resolve(Buffer.concat(chunks)));
    request.on('error', reject);
  });
}
