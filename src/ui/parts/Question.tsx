import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { t } from '../i18n';
import { Button } from './Button';

interface Props {
  title: ComponentChildren;
  text: string;
  /** The label of the button that goes ahead. */
  yes: string;
  onYes: () => void;
  onClose: () => void;
}

/** Asks before a step that cannot be undone or that gives much away. The focus starts on Cancel. */
export function Question({ title, text, yes, onYes, onClose }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  const close = () => dialog.current?.close();
  const agree = () => {
    close();
    onYes();
  };
  return (
    <dialog ref={dialog} class="panel" aria-labelledby="question" aria-describedby="question-text" onClose={onClose}>
      <h2 id="question">{title}</h2>
      <p id="question-text">{text}</p>
      <div class="dialog-buttons">
        <Button onPress={close}>{t('cancel')}</Button>
        <Button kind="danger" grants onPress={agree}>
          {yes}
        </Button>
      </div>
    </dialog>
  );
}
