import type { ComponentChildren, JSX } from 'preact';
import { Icon, type IconName } from './icon.tsx';

interface ButtonProps {
  icon?: IconName;
  /** Its name, where it shows no text. */
  label?: string;
  /** The tooltip. Default: the label. */
  tip?: string;
  /** Makes it a toggle. */
  pressed?: boolean;
  disabled?: boolean;
  look?: string;
  onClick(): unknown;
  children?: ComponentChildren;
}

export function Button({ icon, label, tip, pressed, disabled, look, onClick, children }: ButtonProps): JSX.Element {
  // A button that kept the focus after a click would be pressed again by the Space that pans.
  const click = (event: MouseEvent): void => {
    if (event.detail > 0) (event.currentTarget as HTMLElement).blur();
    onClick();
  };
  return (
    <button
      type="button"
      class={look}
      aria-label={label}
      title={tip ?? label}
      aria-pressed={pressed}
      disabled={disabled}
      onClick={click}
    >
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}
