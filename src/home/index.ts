export { ensureRelay, locateRelay, type RelayAddress } from './locate';
export { NoRelayError, UserError } from './user-error';
