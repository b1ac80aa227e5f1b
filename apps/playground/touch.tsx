import { createTouchInput, type TouchStick } from 'foecraft/input';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { createDevices } from './devices.ts';
import type { Game } from './game.ts';
import type { Stage } from './stage.ts';

/** A game's on-screen stick and buttons. While they are on the page, the stage has that game's devices. */
export function TouchControls({ stage, game }: { stage: Stage; game: Game }): JSX.Element {
  const holder = useRef<HTMLDivElement>(null);
  const [stick, setStick] = useState<TouchStick | null>(null);
  useLayoutEffect(() => {
    const touch = createTouchInput({ area: stage.element, buttons: [...holder.current!.querySelectorAll('button')] });
    const devices = createDevices(game.players, touch);
    stage.devices = devices;
    let frame = requestAnimationFrame(function follow() {
      frame = requestAnimationFrame(follow);
      setStick(touch.stick && { ...touch.stick });
    });
    return () => {
      cancelAnimationFrame(frame);
      for (const device of devices) device.dispose();
    };
  }, [stage, game]);
  return (
    <>
      <div class="touch" ref={holder}>
        {game.buttons.map((label) => (
          <button type="button" key={label}>
            {label}
          </button>
        ))}
      </div>
      {stick && <div class="stick" style={{ translate: `${stick.centreX}px ${stick.centreY}px` }} />}
      {stick && <div class="knob" style={{ translate: `${stick.x}px ${stick.y}px` }} />}
    </>
  );
}
