import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { PanelProps } from './parts.tsx';

const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4];

/** Chooses how fast time runs. A menu that the pointer opened gives the keyboard back to the game when it closes. */
export function SpeedMenu({ session }: PanelProps): JSX.Element {
  const { timeline } = session.follow();
  const menu = useRef<HTMLSelectElement>(null);
  const openedByPointer = useRef(false);
  // No event tells that a menu closed without a new choice, so each pulse asks.
  useLayoutEffect(() => {
    const closed = openedByPointer.current && CSS.supports('selector(:open)') && !menu.current!.matches(':open');
    if (closed) menu.current!.blur();
  });
  const choose = (select: HTMLSelectElement): void => {
    session.act(() => Object.assign(timeline, { speed: Number(select.value) }));
    select.blur();
  };
  return (
    <select
      ref={menu}
      class="roomy"
      aria-label="Speed"
      onMouseDown={() => Object.assign(openedByPointer, { current: true })}
      onBlur={() => Object.assign(openedByPointer, { current: false })}
      onChange={(event) => choose(event.currentTarget)}
    >
      {SPEEDS.map((choice) => (
        <option key={choice} value={choice} selected={choice === timeline.speed}>
          {choice}×
        </option>
      ))}
    </select>
  );
}
