import { loopbackUrl, readConfig } from '../../home/config';
import { newToken, ownTokens, tokensFile } from '../../home/tokens';
import { reloadRelay } from './ask-relay';
import { type JsonFlag, print } from './flags';

export async function token(flags: JsonFlag & { rotate?: boolean }): Promise<void> {
  const baseUrl = loopbackUrl(readConfig().port);
  let { agents } = ownTokens();
  if (flags.rotate) {
    agents = newToken();
    tokensFile.update({ agents });
    await reloadRelay();
  }
  print(flags, { baseUrl, token: agents }, agents);
}
