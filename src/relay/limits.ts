const MIB = 1024 * 1024;

/** The relay's own limits. Each is far above real use, and together they bound its memory. */
export const relayLimits = {
  /** JSON values in one body, which take far more memory parsed than on the wire. */
  bodyValues: 250_000,
  /** Of all requests that are being read or wait for their answer: two of the largest. */
  openBodyBytes: 33 * MIB,
  unreadAnswerBytes: 32 * MIB,
  /** Across all sessions. */
  keptEventBytes: 32 * MIB,
  /** For each session, after a burst of `requestBurst`. */
  requestsPerSecond: 5000,
  requestBurst: 10_000,
  openRequestsPerSession: 2048,
  openRequests: 4096,
  streamsPerSession: 16,
  pairedBrowsers: 32,
  codeTries: 5,
  codeMs: 600_000,
  /** How long a request waits for a browser that is away. */
  holdMs: 2000,
  /** How long a browser has to show that it is alive when the status is asked for. */
  probeMs: 2000,
} as const;
