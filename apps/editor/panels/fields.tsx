import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';

interface FieldProps {
  label: string;
  /** What stands beside it. Default: the label. */
  caption?: string;
  value: string;
  /** What an empty field stands for. */
  placeholder?: string;
  unit?: string;
  disabled?: boolean;
  onCommit(text: string): unknown;
}

/** A line of text that takes effect on Enter, or on leaving it. Escape takes back what was typed. */
export function Field({
  label,
  caption = label,
  value,
  placeholder,
  unit,
  disabled,
  onCommit,
}: FieldProps): JSX.Element {
  const typed = useSignal<string | undefined>(undefined);
  const commit = (): void => {
    const text = typed.value;
    typed.value = undefined;
    if (text !== undefined && text !== value) onCommit(text);
  };
  const key = (event: KeyboardEvent): void => {
    if (event.key === 'Escape') typed.value = undefined;
    if (event.key !== 'Escape' && event.key !== 'Enter') return;
    (event.target as HTMLElement).blur();
  };
  return (
    <label class="field">
      <span title={label}>{caption}</span>
      <input
        aria-label={label}
        value={typed.value ?? value}
        placeholder={placeholder}
        disabled={disabled}
        spellcheck={false}
        onInput={({ currentTarget }) => (typed.value = currentTarget.value)}
        onKeyDown={key}
        onBlur={commit}
      />
      {unit && <small>{unit}</small>}
    </label>
  );
}

export function Check({
  label,
  caption = label,
  value,
  onCommit,
}: {
  label: string;
  caption?: string;
  value: boolean;
  onCommit(value: boolean): unknown;
}): JSX.Element {
  return (
    <label class="field">
      <span title={label}>{caption}</span>
      <input
        type="checkbox"
        aria-label={label}
        checked={value}
        onChange={({ currentTarget }) => onCommit(currentTarget.checked)}
      />
    </label>
  );
}
