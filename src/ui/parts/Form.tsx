import { type ComponentChildren, createContext } from 'preact';
import { useContext, useId, useState } from 'preact/hooks';
import type { Failure, Reply } from '../connection';
import { announce } from './Announcer';
import { Icon } from './Icon';
import { Refused, type Wording } from './Notice';

/** The field that a refusal is about, and the id of its message. */
const Blame = createContext<{ field?: string; messageId?: string }>({});

interface FormProps<Name extends string> {
  submit: (typed: Record<Name, string>) => Promise<Reply>;
  blame: Partial<Record<Failure, Name>>;
  wording?: Wording;
  button: string;
  /** What a screen reader says once it has worked. */
  done: string;
  /** Fields and button share a line. */
  isInline?: boolean;
  children: ComponentChildren;
}

/** Sends what was typed as it is: the background judges it. A refusal leaves all of it in place. */
export function Form<Name extends string>({
  submit,
  blame,
  wording,
  button,
  done,
  isInline,
  children,
}: FormProps<Name>) {
  const messageId = useId();
  const [refusal, setRefusal] = useState<Failure>();
  const [isBusy, setBusy] = useState(false);

  async function send(form: HTMLFormElement): Promise<void> {
    setBusy(true);
    setRefusal(undefined);
    const reply = await submit(Object.fromEntries(new FormData(form)) as Record<Name, string>);
    setBusy(false);
    setRefusal(reply.refusal);
    if (reply.refusal) form.querySelector<HTMLElement>(`[name="${blame[reply.refusal]}"]`)?.focus();
    else {
      form.reset();
      announce(done);
    }
  }

  function onSubmit(event: Event): void {
    event.preventDefault();
    if (!isBusy) void send(event.currentTarget as HTMLFormElement);
  }

  return (
    <form class={isInline ? 'form inline' : 'form'} onSubmit={onSubmit}>
      <Blame.Provider value={{ field: refusal && blame[refusal], messageId }}>{children}</Blame.Provider>
      <Refused refusal={refusal} id={messageId} wording={wording} />
      <button type="submit" class="primary" aria-disabled={isBusy}>
        {isBusy && <Icon name="spinner" />}
        {button}
      </button>
    </form>
  );
}

interface FieldProps {
  name: string;
  label: string;
  hint?: string;
  placeholder?: string;
  defaultValue?: string;
  kind?: 'code' | 'secret';
  autofocus?: boolean;
}

export function Field({ name, label, hint, kind, ...input }: FieldProps) {
  const id = useId();
  const { field, messageId } = useContext(Blame);
  const isBlamed = field === name;
  const described = [isBlamed && messageId, hint && `${id}-hint`].filter(Boolean).join(' ');
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <input
        {...input}
        {...(kind === 'secret' ? { type: 'password' } : { type: 'text' })}
        id={id}
        name={name}
        class={kind}
        autocomplete="off"
        spellcheck={false}
        aria-invalid={isBlamed}
        aria-describedby={described || undefined}
      />
      {hint && (
        <p id={`${id}-hint`} class="hint">
          {hint}
        </p>
      )}
    </div>
  );
}
