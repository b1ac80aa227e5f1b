import { Blocks, isInWall, type Orientation, type PlatformTile } from '../core/space/index.ts';
import type { LevelLayer, LoadedLevel, SolidRule } from '../formats/index.ts';

/** The widest map that is printed tile for tile, in characters. */
const MAP_COLUMNS = 160;
const LISTED_ENTITIES = 200;

const FORMAT_NAMES = { tiled: 'Tiled map', ldtk: 'LDtk project', 'moving-ai': 'Moving AI map', text: 'rows of text' };

export interface InspectedEntity {
  readonly name: string;
  readonly kind: string;
  readonly x: number;
  readonly y: number;
}

export interface LevelReport {
  file: string;
  format: LoadedLevel['format'];
  /** Which level of an LDtk project this is, and all that it has. */
  level?: string;
  levels?: readonly string[];
  orientation: Orientation;
  width: number;
  height: number;
  tileWidth: number;
  tileHeight: number;
  originX: number;
  originY: number;
  /** How many tiles are solid. */
  solid: number;
  /** How many polygons and thin walls there are among the tiles. */
  shapes: number;
  /** `#` for each solid tile and `.` for the rest. */
  rows: string[];
  rules: readonly SolidRule[];
  /** In a side view: the map's gravity, and its one-way platforms, ladders, slopes and hazards. */
  gravity?: number;
  platforms?: readonly PlatformTile[];
  entities: InspectedEntity[];
  /** How many objects the file has, whether or not they became entities. */
  objects: number;
  layers: { name: string; type: LevelLayer['type']; visible: boolean; tiles: number }[];
  files: readonly string[];
  warnings: readonly string[];
}

function countTiles(layer: LevelLayer): number {
  if (layer.type === 'tiles') return layer.gids.reduce((count, gid) => count + (gid ? 1 : 0), 0);
  return layer.type === 'placed' ? layer.tiles.length : 0;
}

/** What `foecraft inspect --json` prints. */
export function levelReport(level: LoadedLevel, entities: readonly InspectedEntity[]): LevelReport {
  const { format, width, height, tileWidth, tileHeight, originX, originY, files, warnings } = level;
  const rows = Array.from({ length: height }, (_, row) =>
    Array.from({ length: width }, (_, column) => (level.isSolid(column, row) ? '#' : '.')).join(''),
  );
  return {
    file: level.url,
    format,
    ...(level.levelNames ? { level: level.levelName, levels: level.levelNames } : {}),
    orientation: level.orientation,
    ...{ width, height, tileWidth, tileHeight, originX, originY },
    solid: level.solidRules.reduce((sum, { tiles }) => sum + tiles, 0),
    shapes: level.shapes.length,
    rows,
    rules: level.solidRules,
    ...(level.gravity > 0 && { gravity: level.gravity }),
    ...(level.platforms.length > 0 && { platforms: level.platforms }),
    entities: entities.map(({ name, kind, x, y }) => ({ name, kind, x, y })),
    objects: level.objects.length,
    layers: level.layers.map((layer) => {
      const { name, type, visible } = layer;
      return { name, type, visible, tiles: countTiles(layer) };
    }),
    files,
    warnings,
  };
}

/** Spells out the characters that could move a terminal's cursor, recolour it or reorder a line. */
export function printable(text: string): string {
  return text.replace(/[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu, (mark) => {
    return `\\u${mark.charCodeAt(0).toString(16).padStart(4, '0')}`;
  });
}

const count = (amount: number, noun: string): string => `${amount} ${noun}${amount === 1 ? '' : 's'}`;
const rounded = (value: number): number => Math.round(value * 100) / 100;

function tileMark(level: LoadedLevel, column: number, row: number): string {
  const blocks = level.blocksAt(column, row);
  if (blocks & Blocks.Movement) return blocks === Blocks.Everything ? '#' : '=';
  return blocks ? '*' : level.costAt(column, row) === 1 ? '.' : '~';
}

const PLATFORM_MEANINGS = {
  '-': 'one-way',
  '|': 'ladder',
  '/': 'slope up',
  '\\': 'slope down',
  _: 'low floor',
  '^': 'hazard',
};

function platformMark({
  oneWay,
  ladder,
  hazard,
  slope: [left = 1, right = 1] = [],
}: PlatformTile): keyof typeof PLATFORM_MEANINGS {
  if (hazard || ladder) return hazard ? '^' : '|';
  return oneWay ? '-' : left < right ? '/' : left > right ? '\\' : '_';
}

function describePlatforms({ platforms, gravity }: LoadedLevel): string[] {
  const counts = Object.entries(PLATFORM_MEANINGS).flatMap(([mark, meaning]) => {
    const amount = platforms.filter((tile) => platformMark(tile) === mark).length;
    return amount > 0 ? `${meaning}: ${count(amount, 'tile')}` : [];
  });
  return counts.length > 0 || gravity > 0
    ? section(`Side view: ${gravity > 0 ? `gravity ${gravity}` : 'the map gives no gravity'}`, counts)
    : [];
}

function drawMap(level: LoadedLevel, entities: readonly InspectedEntity[]): string[] {
  const scale = Math.ceil(level.width / MAP_COLUMNS);
  const blockMark = (left: number, top: number): string => {
    const marks = new Set<string>();
    for (let row = top; row < Math.min(top + scale, level.height); row++) {
      for (let column = left; column < Math.min(left + scale, level.width); column++)
        marks.add(tileMark(level, column, row));
    }
    return marks.size === 1 ? [...marks][0]! : '+';
  };
  const rows = Array.from({ length: Math.ceil(level.height / scale) }, (_, row) =>
    Array.from({ length: Math.ceil(level.width / scale) }, (_, column) => blockMark(column * scale, row * scale)),
  );
  for (const tile of level.platforms)
    rows[Math.floor(tile.row / scale)]![Math.floor(tile.column / scale)] = platformMark(tile);
  for (const { kind, x, y } of entities) {
    const { column, row } = level.cellAt({ x, y });
    if (!level.contains(column, row)) continue;
    rows[Math.floor(row / scale)]![Math.floor(column / scale)] = /[a-z]/i.exec(kind)?.[0].toUpperCase() ?? '?';
  }
  const lines = rows.map((marks) => marks.join(''));
  const meanings = {
    '#': 'solid',
    '=': 'stops movement but not everything',
    '*': 'walkable cover',
    '~': 'has a cost',
    '+': 'mixed',
    ...PLATFORM_MEANINGS,
  };
  const key = Object.entries(meanings)
    .filter(([mark]) => lines.some((line) => line.includes(mark)))
    .map(([mark, meaning]) => `${mark} ${meaning}`);
  if (entities.length > 0) key.push("a letter is an entity's kind");
  if (scale > 1) key.push(`each character is ${scale}×${scale} tiles (--json gives them all)`);
  return [...lines, ...(key.length > 0 ? [key.join(', ')] : [])];
}

function describeEntity(level: LoadedLevel, { name, kind, x, y }: InspectedEntity): string {
  const { column, row } = level.cellAt({ x, y });
  const trouble = !level.contains(column, row)
    ? ', outside the level'
    : isInWall(level, { x, y })
      ? ', in a solid tile'
      : '';
  return `${kind}${name && name !== kind ? ` "${name}"` : ''} at ${rounded(x)}, ${rounded(y)}${trouble}`;
}

/** Counts the objects by class or name, so that a misspelt kind shows. */
function describeObjects(level: LoadedLevel): string[] {
  const counts = new Map<string, number>();
  for (const { className, name } of level.objects) {
    const label = className ? `of class "${className}"` : name ? `named "${name}"` : 'with no class or name';
    counts.set(label, (counts.get(label) ?? 0) + 1);
  }
  return [...counts].map(([label, amount]) => `${amount} ${label}`);
}

function section(title: string, lines: readonly string[], limit = Infinity): string[] {
  const more = lines.length > limit ? [`and ${lines.length - limit} more`] : [];
  return ['', title, ...[...lines.slice(0, limit), ...more].map((line) => `  ${line}`)];
}

/** What `foecraft inspect` prints: the solids, the rules that found them, entities, layers and warnings. */
export function describeLevel(level: LoadedLevel, entities: readonly InspectedEntity[]): string {
  const { width, height, originX, originY, solid, shapes, layers, levels, warnings } = levelReport(level, []);
  const { tileWidth, tileHeight } = level.layout?.options ?? level;
  const origin = originX || originY ? `, starting at ${originX}, ${originY}` : '';
  const rules = level.solidRules.map(({ rule, tiles, widened }) => {
    return `${tiles} from ${rule}${widened ? ` (${widened} only partly covered, and widened to whole tiles)` : ''}`;
  });
  const layerLines = layers.map(({ name, type, visible, tiles }) => {
    const objects = type === 'placed' ? level.objects.filter(({ layer }) => layer === name).length : 0;
    const content = type === 'image' ? 'an image' : objects > 0 ? count(objects, 'object') : count(tiles, 'tile');
    return `"${name}": ${content}${visible ? '' : ', hidden'}`;
  });
  const lines = [
    `${level.url}: ${FORMAT_NAMES[level.format]}${levels ? `, level "${level.levelName}"` : ''}`,
    `${width}×${height} ${level.layout ? `${level.orientation} ` : ''}tiles of ${tileWidth}×${tileHeight}${origin}`,
    '',
    ...drawMap(level, entities),
    ...section(`Solid tiles: ${solid}`, rules),
    ...(shapes > 0
      ? section(`Shapes: ${shapes}`, ['They block as drawn, and the tiles above only approximate them.'])
      : []),
    ...describePlatforms(level),
    ...section(
      `Entities: ${entities.length}`,
      entities.map((entity) => describeEntity(level, entity)),
      LISTED_ENTITIES,
    ),
    ...(level.objects.length > 0 ? section(`Objects: ${level.objects.length}`, describeObjects(level), 30) : []),
    ...(layers.length > 0 ? section('Layers, back to front:', layerLines) : []),
    ...(levels && levels.length > 1 ? section('Levels (choose with --level):', levels) : []),
    ...(warnings.length > 0 ? section('Warnings:', warnings) : []),
  ];
  return lines.map(printable).join('\n');
}
