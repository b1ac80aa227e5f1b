import type { JSX } from 'preact';
import type { Session } from '../session.ts';

export interface PanelProps {
  session: Session;
}

/** Paths in a box of 12 by 12. */
const ICONS = {
  play: 'M2 1l9 5-9 5z',
  pause: 'M2 1h3v10H2zM7 1h3v10H7z',
  back: 'M1 1h2v10H1zM11 1v10L4 6z',
  forward: 'M9 1h2v10H9zM1 1v10l7-5z',
  close: 'M2 1l4 4 4-4 1 1-4 4 4 4-1 1-4-4-4 4-1-1 4-4-4-4z',
  up: 'M6 3l5 5-1 1-4-4-4 4-1-1z',
  down: 'M6 9L1 4l1-1 4 4 4-4 1 1z',
} as const;

interface IconButtonProps {
  icon: keyof typeof ICONS;
  label: string;
  onClick: () => void;
  main?: boolean;
  disabled?: boolean;
}

export function IconButton({ icon, label, onClick, main, disabled }: IconButtonProps): JSX.Element {
  return (
    <button
      type="button"
      class={main ? 'icon main' : 'icon'}
      title={label}
      aria-label={label}
      onClick={onClick}
      disabled={disabled}
    >
      <svg viewBox="0 0 12 12" aria-hidden="true">
        <path d={ICONS[icon]} />
      </svg>
    </button>
  );
}

/** A labelled bar, filled by a share from 0 to 1. */
export function Gauge({
  label,
  share,
  text,
  color,
}: {
  label: string;
  share: number;
  text: string;
  color?: string;
}): JSX.Element {
  return (
    <div class="gauge">
      <span class="dim cut">{label}</span>
      <span class="meter">
        <i style={{ width: `${100 * (share || 0)}%`, background: color }} />
      </span>
      <span>{text}</span>
    </div>
  );
}

/** A number short enough to read while it changes. */
export function brief(value: number): string {
  if (Math.abs(value) >= 1e18) return value > 0 ? '∞' : '-∞';
  return String(Number(value.toFixed(Math.abs(value) < 100 ? 2 : 1)));
}
