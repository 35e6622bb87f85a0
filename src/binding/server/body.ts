import type { IncomingMessage } from 'node:http';
import { MEDIA_TYPE } from '../../protocol/envelope';
import type { Claim } from './body-room';
import { Refusal } from './refusal';

const MEDIA_TYPES = [MEDIA_TYPE, 'application/json'];
const utf8 = new TextDecoder('utf-8', { fatal: true });
/** About what an empty object takes once it is parsed, although it is two bytes on the wire. */
const BYTES_PER_VALUE = 64;
const [QUOTE, BACKSLASH, COMMA, BRACKET, BRACE] = Buffer.from('"\\,[{');

export interface BodyLimits {
  maxBodyBytes: number;
  /** Without it, bodies are not scanned before they are parsed. */
  maxValues?: number;
}

/** The one JSON object that a body must be (HB §6.1), or a refusal. */
export async function readObject(
  request: IncomingMessage,
  { maxBodyBytes, maxValues }: BodyLimits,
  claim?: Claim,
): Promise<Record<string, unknown>> {
  const [mediaType = ''] = (request.headers['content-type'] ?? '').split(';');
  if (!MEDIA_TYPES.includes(mediaType.trim().toLowerCase())) {
    throw new Refusal(415, 'invalid_message', `Content-Type: expected ${MEDIA_TYPES.join(' or ')}`);
  }
  const bytes = await readBytes(request, (size) => {
    if (size > maxBodyBytes)
      throw new Refusal(413, 'invalid_message', `The body may have at most ${maxBodyBytes} bytes`);
    claim?.growTo(size);
  });
  if (maxValues !== undefined) {
    const values = countValues(bytes, maxValues);
    if (values > maxValues) throw new Refusal(413, 'invalid_message', `The body may hold at most ${maxValues} values`);
    claim?.growTo(bytes.length + values * BYTES_PER_VALUE);
  }
  const body = parseJson(bytes);
  if (typeof body === 'object' && body !== null && !Array.isArray(body)) return body as Record<string, unknown>;
  throw new Refusal(400, 'invalid_message', 'The body must be exactly one JSON object, in UTF-8');
}

export function nestsDeeperThan(value: unknown, levels: number): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return levels === 0 || Object.values(value).some((child) => nestsDeeperThan(child, levels - 1));
}

/** The commas and opening brackets outside strings, counted no further than one past `enough`. */
export function countValues(json: Uint8Array, enough: number): number {
  let count = 0;
  let isInString = false;
  for (let at = 0; at < json.length && count <= enough; at++) {
    const byte = json[at];
    if (byte === QUOTE) isInString = !isInString;
    else if (byte === BACKSLASH) at++;
    else if (!isInString && (byte === COMMA || byte === BRACKET || byte === BRACE)) count++;
  }
  return count;
}

function parseJson(bytes: Buffer): unknown {
  try {
    return JSON.parse(utf8.decode(bytes));
  } catch {
    return undefined;
  }
}

// Hono's bodyLimit would turn every request into a web stream, which costs more than the rest of the hop.
function readBytes(request: IncomingMessage, checkSize: (size: number) => void): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    checkSize(Number(request.headers['content-length'] ?? 0));
    // Emptied at the end, as these listeners live for as long as the request waits for its answer.
    const chunks: Buffer[] = [];
    let size = 0;
    request.on('data', function take(chunk: Buffer) {
      size += chunk.length;
      try {
        checkSize(size);
        chunks.push(chunk);
      } catch (refusal) {
        request.off('data', take);
        chunks.length = 0;
        reject(refusal);
      }
    });
    request.on('end', () => resolve(Buffer.concat(chunks.splice(0))));
    request.on('error', reject);
  });
}
