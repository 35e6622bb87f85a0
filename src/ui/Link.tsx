import type { BackgroundToPopup } from '../messaging/popup';
import { useTranslate, withElements } from './i18n';

type Link = BackgroundToPopup['link'];

export function LinkStatus({ link }: { link: Link | undefined }) {
  const t = useTranslate();
  const state = link?.state ?? 'unknown';
  return (
    <p role="status" class={`link-status ${state}`}>
      {t(`link_${state}`)}
    </p>
  );
}

export function LinkAdvice({ link }: { link: Link }) {
  const t = useTranslate();
  const code = <code>{link.state === 'unpaired' ? 'uiap-bridge open URL' : link.address}</code>;
  return (
    <p class={link.state === 'connected' ? 'muted' : 'notice'}>{withElements(t, `advice_${link.state}`, [code])}</p>
  );
}
