/** The request was never answered. With the outcome `none` it did nothing; with `unknown`, look before you repeat it. */
export class ConnectionError extends Error {
  override name = 'ConnectionError';

  constructor(
    message: string,
    readonly outcome: 'none' | 'unknown',
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

/** The session is over for good, and no result will come. The client's next call starts a new one. */
export class SessionLostError extends ConnectionError {
  override name = 'SessionLostError';
}
