import type { Signal } from '@preact/signals';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Entity } from '../../core/ecs/index.ts';
import type { Mark, Timeline } from '../../debug/index.ts';
import type { PanelProps } from './parts.tsx';

/** Events are marked in rows by what they are about. The last takes the rest, a game's own among them. */
export const LANES: readonly { label: string; color: string; types: readonly string[] }[] = [
  { label: 'senses', color: '#ffd24a', types: ['spotted', 'lost', 'heard'] },
  { label: 'states', color: '#6cb8ff', types: ['state'] },
  {
    label: 'combat',
    color: '#ff5d5d',
    types: [
      'struck',
      'fired',
      'hit',
      'lodged',
      'windup',
      'damaged',
      'blocked',
      'healed',
      'status',
      'bumped',
      'exploded',
      'died',
    ],
  },
  { label: 'other', color: '#5fd4a0', types: [] },
];

/** Half the width of the slider's thumb, and how near to a mark the pointer picks it, in pixels. */
const INSET = 2;
const NEAR = 5;
/** A pointer that moves further than this while it is down is scrubbing, in pixels. */
const DRAG = 2;

const laneOf = ({ type }: Mark): number =>
  (LANES.findIndex(({ types }) => types.includes(type)) + LANES.length) % LANES.length;

function placeOf({ firstTick, lastTick }: Timeline, tick: number, width: number): number {
  return INSET + ((width - 2 * INSET) * (tick - firstTick)) / Math.max(1, lastTick - firstTick);
}

function paintMarks(canvas: HTMLCanvasElement, timeline: Timeline, selected: Entity): void {
  const { clientWidth: width, clientHeight: height } = canvas;
  Object.assign(canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
  const context = canvas.getContext('2d')!;
  context.scale(devicePixelRatio, devicePixelRatio);
  context.fillStyle = '#242b3d';
  context.fillRect(0, 0, placeOf(timeline, timeline.world.tick, width), height);
  const laneHeight = (height - 3) / LANES.length;
  const painted = LANES.map(() => -1);
  for (const mark of timeline.marks) {
    const [x, lane] = [Math.round(placeOf(timeline, mark.tick, width)), laneOf(mark)];
    const own = mark.source === selected || mark.target === selected;
    if (painted[lane] === x && !(selected && own)) continue;
    painted[lane] = x;
    context.globalAlpha = selected && !own ? 0.3 : 1;
    context.fillStyle = LANES[lane]!.color;
    context.fillRect(x - 1, 2 + lane * laneHeight, 3, laneHeight - 1);
  }
}

function describeMark({ tick, type, count, source, target, sourceLabel, targetLabel, detail }: Mark): string {
  const words = [sourceLabel, type, target !== source && targetLabel, detail && `(${detail})`];
  return `tick ${tick}: ${words.filter(Boolean).join(' ')}${count > 1 ? `, and ${count - 1} more` : ''}`;
}

/** The history as a slider, with its events marked. A click on one goes to it. Those of the selected entity stand out. */
export function Track({ session, hint }: PanelProps & { hint: Signal<string> }): JSX.Element {
  const { timeline, world } = session.follow();
  const selected = session.selected.value;
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => paintMarks(canvas.current!, timeline, selected));
  const pressed = useRef<{ x: number; mark: Mark | undefined } | undefined>(undefined);
  const markAt = ({ offsetX: x, offsetY: y }: PointerEvent): Mark | undefined => {
    const { clientWidth, clientHeight } = canvas.current!;
    const lane = Math.floor((LANES.length * y) / clientHeight);
    const gap = (mark: Mark): number => Math.abs(placeOf(timeline, mark.tick, clientWidth) - x);
    const rank = (mark: Mark): number => gap(mark) + NEAR * Math.abs(laneOf(mark) - lane);
    return timeline.marks.filter((mark) => gap(mark) <= NEAR).sort((a, b) => rank(a) - rank(b))[0];
  };
  const describe = (mark?: Mark): void => {
    hint.value = mark ? describeMark(mark) : '';
  };
  const press = (event: PointerEvent): void => {
    pressed.current = { x: event.clientX, mark: markAt(event) };
    session.seek(world.tick);
  };
  const move = (event: PointerEvent): void => {
    if (pressed.current && Math.abs(event.clientX - pressed.current.x) > DRAG) pressed.current = undefined;
    describe(markAt(event));
  };
  // A pixel may span many ticks, so the slider's own value would miss the mark.
  const click = (): void => {
    if (pressed.current?.mark) session.showMark(pressed.current.mark);
    pressed.current = undefined;
  };
  return (
    <div class="track">
      <canvas ref={canvas} />
      <input
        type="range"
        aria-label="Tick"
        min={timeline.firstTick}
        max={timeline.lastTick}
        value={world.tick}
        style={{ cursor: hint.value && 'pointer' }}
        onPointerDown={press}
        onClick={click}
        onInput={(event) => session.seek(event.currentTarget.valueAsNumber)}
        onPointerMove={move}
        onPointerLeave={() => describe()}
      />
    </div>
  );
}
