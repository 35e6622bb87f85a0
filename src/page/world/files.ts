// The content script uses this too, so it imports none of the hooks.
import type { FilePayload } from '../../messaging/world';

export function transferOf(files: FilePayload[]): DataTransfer {
  const transfer = new DataTransfer();
  for (const { name, mimeType, base64 } of files) {
    transfer.items.add(
      new File([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))], name, { type: mimeType }),
    );
  }
  return transfer;
}
