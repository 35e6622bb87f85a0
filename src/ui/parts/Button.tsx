import type { ComponentChildren } from 'preact';
import { Icon, type IconName } from './Icon';

interface Props {
  onPress: () => void;
  kind?: 'primary' | 'danger' | 'quiet' | undefined;
  icon?: IconName;
  /** The name of a button that shows only its icon. */
  label?: string;
  /** The id of what tells it from its like in other rows. */
  about?: string;
  disabled?: boolean;
  /** It gives agents something. The second half of a double click was then meant for what was there before. */
  grants?: boolean;
  children?: ComponentChildren;
}

export function Button({ onPress, kind, icon, label, about, disabled, grants, children }: Props) {
  return (
    <button
      type="button"
      class={kind}
      title={label}
      aria-label={label}
      aria-describedby={about}
      // Unlike `disabled`, this lets it keep the focus.
      aria-disabled={disabled}
      onClick={({ detail }) => !disabled && !(grants && detail > 1) && onPress()}
      onKeyDown={(event) => grants && event.repeat && event.key === 'Enter' && event.preventDefault()}
    >
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}
