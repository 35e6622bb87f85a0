export interface HttpRequest {
  method: 'GET' | 'POST';
  url: string;
  headers: Record<string, string>;
  body?: string;
  signal?: AbortSignal | undefined;
}

export interface HttpResponse {
  status: number;
  statusText: string;
  /** Hands on the body as it comes. Rejects if it breaks off, is aborted, or `onText` throws. */
  read(onText: (text: string) => void): Promise<void>;
}

/** Makes one HTTP request, and follows no redirect. Rejects with `NotSentError` only if no byte of it can have arrived. */
export type Transport = (request: HttpRequest) => Promise<HttpResponse>;

/** No connection came about. */
export class NotSentError extends Error {}

export const fetchTransport: Transport = async ({ url, ...request }) => {
  const init = {
    ...request,
    // Firefox otherwise stalls a second request for a stream that is still open.
    cache: 'no-store',
    credentials: 'omit',
    redirect: 'error',
  } as const;
  const { status, statusText, body } = await fetch(url, init);
  return { status, statusText, read: async (onText) => void (body && (await readStream(body, onText))) };
};

async function readStream(body: ReadableStream<Uint8Array>, onText: (text: string) => void): Promise<void> {
  const decoder = new TextDecoder();
  const reader = body.getReader();
  try {
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read())
      onText(decoder.decode(chunk.value, { stream: true }));
  } catch (error) {
    await reader.cancel().catch(() => {});
    throw error;
  }
}
