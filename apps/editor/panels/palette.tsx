import { useSignal } from '@preact/signals';
import { findTile, type Tileset } from 'foecraft/formats';
import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { embedsDungeon } from '../document/dungeon.ts';
import { SOLIDS_TILESET } from '../document/solids.ts';
import { areaBetween, type Cell } from '../document/strokes.ts';
import type { Editor } from '../state/editor.ts';
import { COLOURS } from '../view/colours.ts';
import { drawTile } from '../view/draw-layers.ts';

/** The panel's inner width, and the least and most that a tile is shown as, in CSS pixels. */
const ROOM = 224;
const SMALLEST = 16;
const LARGEST = 44;
/** Browsers refuse larger canvases. */
const TALLEST = 16384;

/** A tileset as rows of gids. A sheet keeps its own rows, so that a block of tiles can be taken as one. */
function layoutOf({ image, images, columns, tileCount, firstGid }: Tileset): {
  gids: number[];
  columns: number;
  side: number;
} {
  const ids = image ? Array.from({ length: Math.min(tileCount, 1 << 16) }, (_, id) => id) : [...images.keys()];
  const across = image ? Math.max(1, columns) : 5;
  const side = Math.min(
    LARGEST,
    Math.max(SMALLEST, Math.floor(ROOM / across)),
    TALLEST / Math.max(across, ids.length / across),
  );
  return { gids: ids.map((id) => firstGid + id), columns: across, side };
}

function Sheet({ editor, tileset }: { editor: Editor; tileset: Tileset }): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const anchor = useRef<Cell | undefined>(undefined);
  const { gids, columns, side } = layoutOf(tileset);
  const rows = Math.ceil(gids.length / columns);
  const stamp = editor.stamp.value;
  const ratio = side * Math.max(rows, columns) * devicePixelRatio <= TALLEST ? devicePixelRatio : 1;
  useEffect(() => {
    const context = canvas.current!.getContext('2d')!;
    context.reset();
    context.scale(ratio, ratio);
    context.imageSmoothingEnabled = side * ratio < tileset.tileWidth;
    for (const [i, gid] of gids.entries()) {
      const tile = findTile([tileset], gid)!;
      const [width, height] = [tile.source?.width || 1, tile.source?.height || 1];
      const scale = side / Math.max(width, height);
      const [x, y] = [((i % columns) + 0.5) * side, (Math.floor(i / columns) + 0.5) * side];
      drawTile(context, editor.pictures, tile, { x, y, width: width * scale, height: height * scale, rotation: 0 });
    }
  }, [editor.pictures.revision.value, tileset.firstGid, tileset.image?.url, gids.length, ratio]);

  const pick = (event: PointerEvent): void => {
    const within = (offset: number, count: number): number =>
      Math.max(0, Math.min(count - 1, Math.floor(offset / side)));
    const cell: Cell = [within(event.offsetX, columns), within(event.offsetY, rows)];
    if (event.type === 'pointerdown') {
      anchor.current = cell;
      canvas.current!.setPointerCapture(event.pointerId);
    } else if (!canvas.current!.hasPointerCapture(event.pointerId)) return;
    const area = areaBetween(anchor.current!, cell);
    const picked = Array.from(
      { length: area.width * area.height },
      (_, i) => gids[(area.row + Math.floor(i / area.width)) * columns + area.column + (i % area.width)] ?? 0,
    );
    editor.stamp.value = { width: area.width, height: area.height, gids: picked };
    editor.erasing.value = false;
  };
  const first = gids.indexOf((stamp.gids[0] ?? 0) & 0x0fffffff);
  const mark = {
    left: `${(first % columns) * side}px`,
    top: `${Math.floor(first / columns) * side}px`,
    width: `${stamp.width * side}px`,
    height: `${stamp.height * side}px`,
  };
  return (
    <div class="sheet">
      <canvas
        ref={canvas}
        aria-label="Tiles"
        width={columns * side * ratio}
        height={rows * side * ratio}
        style={{ width: `${columns * side}px`, height: `${rows * side}px` }}
        onPointerDown={pick}
        onPointerMove={pick}
      />
      {first >= 0 && <div class="picked" style={{ ...mark, borderColor: COLOURS.accent }} />}
    </div>
  );
}

export function Palette({ editor }: { editor: Editor }): JSX.Element {
  const chosen = useSignal(0);
  const { map, level } = editor.level.present.value;
  // A tileset that only a template uses has no gids in the file.
  const tilesets = level.tilesets.filter(
    ({ name, firstGid }) =>
      name !== SOLIDS_TILESET && map.tilesets?.some(({ firstgid }) => Number(firstgid) === firstGid),
  );
  const tileset = tilesets[chosen.value] ?? tilesets[0];
  return (
    <section>
      <h2>Tiles</h2>
      {tilesets.length > 1 && (
        <select
          aria-label="Tileset"
          value={chosen.value}
          onChange={({ currentTarget }) => (chosen.value = Number(currentTarget.value))}
        >
          {tilesets.map(({ name, firstGid }, i) => (
            <option key={firstGid} value={i}>
              {name || `Tileset ${i + 1}`}
            </option>
          ))}
        </select>
      )}
      {tileset ? (
        <Sheet editor={editor} tileset={tileset} />
      ) : (
        <p class="note">This map has no tileset. Add one in Tiled, and it appears here.</p>
      )}
      {tileset && <p class="note">Drag over several tiles to paint them as one.</p>}
      {map.tilesets?.some(embedsDungeon) && (
        <p class="note">
          These tiles are stored inside the map, where Tiled can’t show them. Run <code>foecraft edit</code> with{' '}
          <code>--copy-tiles</code> to keep their picture beside it.
        </p>
      )}
    </section>
  );
}
