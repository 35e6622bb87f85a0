/** Something that the person can put right. Its message is one line and says how. */
export class UserError extends Error {}

/** The user's own relay is not running, or cannot be started. */
export class NoRelayError extends UserError {}
