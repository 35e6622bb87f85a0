import { createContext } from 'preact';
import { useContext, useState } from 'preact/hooks';
import type { BridgeState } from '../messaging/popup';
import type { Failure, Send } from './connection';

interface Bridge {
  state: BridgeState;
  send: Send;
}

export const BridgeContext = createContext<Bridge | undefined>(undefined);

export function useBridge(): Bridge {
  const bridge = useContext(BridgeContext);
  if (!bridge) throw new Error('A page is shown only once the background has sent its state');
  return bridge;
}

/** Sends commands, and remembers why the last one did nothing. */
export function useCommand(): [Send, Failure | undefined] {
  const { send } = useBridge();
  const [refusal, setRefusal] = useState<Failure>();
  const run: Send = async (name, params) => {
    setRefusal(undefined);
    const reply = await send(name, params);
    setRefusal(reply.refusal);
    return reply;
  };
  return [run, refusal];
}
