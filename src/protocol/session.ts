import { identifier, PROFILE, VERSION } from './envelope';
import { Fault } from './fault';
import { z } from './zod';

export const initializePayload = z.object({
  supportedVersions: z.array(z.string()),
  supportedProfiles: z.array(z.string()),
  supportedExtensions: z
    .array(z.object({ id: identifier, versions: z.array(z.string()), required: z.boolean().optional() }))
    .optional(),
  peer: z.object({ name: z.string().max(200).optional() }).optional(),
  /** The name of the browser to work in. The relay needs it when several are connected. */
  browser: z.string().max(200).optional(),
});
export type InitializePayload = z.infer<typeof initializePayload>;

const selectedExtension = z.object({ id: identifier, version: z.string() });
type SelectedExtension = z.infer<typeof selectedExtension>;

export const initializedPayload = z.object({
  sessionId: identifier,
  selectedVersion: z.string(),
  selectedProfiles: z.array(z.string()),
  selectedExtensions: z.array(selectedExtension),
  resumeToken: z.string(),
  heartbeatMs: z.number(),
});
export type InitializedPayload = z.infer<typeof initializedPayload>;

export const resumePayload = z.object({
  resumeToken: z.string(),
  /** Only these actions' results are wanted. */
  actionHandles: z.array(identifier).optional(),
});
export type ResumePayload = z.infer<typeof resumePayload>;

/** What both sides support, given the extensions that we have. */
export function negotiate(
  offer: InitializePayload,
  ours: readonly SelectedExtension[] = [],
): Pick<InitializedPayload, 'selectedVersion' | 'selectedProfiles' | 'selectedExtensions'> {
  if (!offer.supportedVersions.includes(VERSION)) {
    throw new Fault('unsupported_version', `payload.supportedVersions: offer "${VERSION}", the only version here`);
  }
  if (!offer.supportedProfiles.includes(PROFILE)) {
    throw new Fault('unsupported_version', `payload.supportedProfiles: offer "${PROFILE}", the only profile here`);
  }
  const selectedExtensions = (offer.supportedExtensions ?? []).flatMap(({ id, versions, required }) => {
    const shared = ours.find((each) => each.id === id && versions.includes(each.version));
    if (!shared && required) {
      throw new Fault('unsupported_version', `payload.supportedExtensions: "${id}" is required but not supported`);
    }
    return shared ?? [];
  });
  return { selectedVersion: VERSION, selectedProfiles: [PROFILE], selectedExtensions };
}
