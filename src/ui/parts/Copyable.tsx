import { useEffect, useState } from 'preact/hooks';
import { t } from '../i18n';
import { announce } from './Announcer';
import { Button } from './Button';

const TICK_MS = 1500;

/** A command or a line of configuration, with a button that copies it. */
export function Copyable({ text }: { text: string }) {
  const [isCopied, setCopied] = useState(false);

  useEffect(() => {
    const timer = isCopied ? setTimeout(setCopied, TICK_MS, false) : undefined;
    return () => clearTimeout(timer);
  }, [isCopied]);

  async function copy(): Promise<void> {
    await navigator.clipboard.writeText(text);
    setCopied(true);
    announce(t('copied'));
  }

  return (
    <div class="copyable">
      <code translate={false}>{text}</code>
      <Button kind="quiet" icon={isCopied ? 'check' : 'copy'} label={t('copy', text)} onPress={copy} />
    </div>
  );
}
