import { expect, test } from 'vitest';
import { paintOverlay } from '../../src/debug/index.ts';

/** What a context is asked to fill and stroke, each with the state that it has then, and how often its color is set. */
function paint(shapes) {
  const [state, drawn] = [{}, []];
  let colorChanges = 0;
  const calls = {
    setLineDash: (dashes) => Object.assign(state, { dashed: dashes.length > 0 }),
    fill: () => drawn.push(`fill ${state.fillStyle}`),
    stroke: () => drawn.push(`stroke ${state.strokeStyle} ${state.lineWidth}${state.dashed ? ' dashed' : ''}`),
  };
  const set = (_, name, value) => {
    if (name === 'fillStyle') colorChanges++;
    return Reflect.set(state, name, value);
  };
  paintOverlay(new Proxy({}, { get: (_, name) => calls[name] ?? (() => {}), set }), { shapes, limited: [] });
  return { drawn, colorChanges };
}

const style = { layer: 'paths', entity: 0, color: 0xff0000, fill: 0, stroke: 0.6 };
const line = { ...style, type: 'line', points: [0, 9].map((x) => ({ x, y: 0 })) };
const dot = { ...style, type: 'marker', x: 0, y: 0, symbol: 'dot', size: 4, fill: 0.85 };

test('a crowd of one color costs one color change, a thin stroke a line and a fill a marker', () => {
  const { drawn, colorChanges } = paint(Array.from({ length: 200 }, () => [line, dot]).flat());
  expect([colorChanges, drawn.length, ...new Set(drawn)]).toEqual([1, 400, 'stroke #ff0000 1', 'fill #ff0000']);
});

test('each shape still gets its own color, width and dashes, after a text too', () => {
  const text = { ...style, type: 'text', x: 0, y: 0, text: 'chase' };
  const shapes = [{ ...line, dashed: true }, text, { ...line, stroke: 1 }, { ...dot, color: 255, fill: 0.2 }];
  expect(paint([...shapes, { ...dot, symbol: 'cross' }]).drawn).toEqual([
    'stroke #ff0000 1 dashed',
    'stroke #ff0000 1.5',
    'fill #0000ff',
    'stroke #0000ff 1',
    'stroke #ff0000 1',
  ]);
});
