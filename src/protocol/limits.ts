const MIB = 1024 * 1024;

export const limits = {
  /** In a result: so many elements that came or changed, and so many that went. */
  listedChanges: 40,
  bodyBytes: 16 * MIB,
  /** A link batch wraps whole graphs, so it may be larger than anything an agent sends. */
  linkBodyBytes: 64 * MIB,
  nesting: 64,
  keptEvents: 4000,
  /** For each session: room for 2,000 events of 16 KiB. */
  keptEventBytes: 32 * MIB,
  sessions: 256,
  queuedActions: 1000,
  /** The requests of one controller's unfinished actions, together. */
  queuedBytes: 64 * MIB,
  /** A repeated request id is known, and a result can be had again, for this many actions. */
  rememberedActions: 2000,
  returnValueLength: 12 * MIB,
  /** Of one controller, within their hour. They must leave room in storage for the person's own data. */
  idempotencyKeys: 15_000,
  pendingPrompts: 20,
  sharedTabs: 50,
  auditEntries: 5000,
  batchSteps: 100,
  signals: 32,
  textLength: MIB,
  graphElements: 50_000,
  /** The HTML parser stops nesting at 512, so only a script builds deeper. */
  pageDepth: 1000,
  /** The longer side of a screenshot. */
  screenshotPx: 1568,
  timeoutMs: 3_600_000,
} as const;

export const defaults = {
  relayPort: 17_811,
  graphElements: 500,
  targetWaitMs: 5000,
  verificationMs: 5000,
  navigationMs: 30_000,
  personMs: 300_000,
  heartbeatMs: 15_000,
  idempotencyMs: 3_600_000,
  idleSessionMs: 3_600_000,
} as const;
