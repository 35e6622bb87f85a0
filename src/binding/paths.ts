/** The resource model of HB §4. */
export interface BindingPaths {
  sessionPath: string;
  messagePathTemplate: string;
  eventStreamPathTemplate: string;
}

export const defaultPaths: BindingPaths = {
  sessionPath: '/uiap/sessions',
  messagePathTemplate: '/uiap/sessions/{sessionId}/messages',
  eventStreamPathTemplate: '/uiap/sessions/{sessionId}/events',
};

export function fillPath(template: string, sessionId: string): string {
  return template.replaceAll('{sessionId}', sessionId);
}
