import type { Signal } from '@preact/signals';
import type { JSX } from 'preact';

export function Checkbox({ label, checked }: { label: string; checked: Signal<boolean> }): JSX.Element {
  return (
    <label>
      <input
        type="checkbox"
        checked={checked.value}
        onChange={({ currentTarget }) => {
          checked.value = currentTarget.checked;
        }}
      />
      {label}
    </label>
  );
}
