/** Something that the person can put right. Its message is one line and says how. */
export class UserError extends Error {}
