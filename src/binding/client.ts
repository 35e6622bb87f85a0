import { parseEnvelope } from '../protocol/envelope';
import { BareClient, type BindingConfig } from './bare-client';
import { fetchTransport, type Transport } from './transport';

export { type BindingConfig, type ListenOptions, payloadOf, TransportError } from './bare-client';

/** An `http@0.1` client that validates all that it is sent. */
export class BindingClient extends BareClient {
  constructor(config: BindingConfig, transport: Transport = fetchTransport) {
    super(config, transport, parseEnvelope);
  }
}
