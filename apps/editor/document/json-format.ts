/** How new JSON is laid out. */
export interface JsonStyle {
  /** The line ending, or '' in a file that is all on one line. */
  readonly newline: string;
  /** One level of indentation. */
  readonly indent: string;
  /** What follows a key, and what separates two items on one line. */
  readonly colon: string;
  readonly comma: string;
  /** Whether an object of plain values has a line for each key. */
  readonly expanded: boolean;
  /** The digits of integers that a double can't hold, by the value that they round to. */
  readonly longIntegers: ReadonlyMap<number, string>;
}

/** A line for each row of tiles, point and property, so that a change makes a small diff. */
export const DEFAULT_STYLE: JsonStyle = {
  newline: '\n',
  indent: ' ',
  colon: ': ',
  comma: ', ',
  expanded: false,
  longIntegers: new Map(),
};

/** Finds the integers in a JSON or XML text that would lose digits as doubles, such as 64-bit ids. */
export function longIntegersIn(text: string): Map<number, string> {
  const matches = text.matchAll(/(?::\s*|value=["'])(-?[1-9]\d{15,})(?![\d.eE])/g);
  return new Map([...matches].map((match) => [Number(match[1]), match[1]!]));
}

export function definedEntries(value: object): [string, unknown][] {
  return Object.entries(value).filter(([, item]) => item !== undefined);
}

/** How many tiles go on a line in the `data` of a layer or chunk. */
export function rowLengthOf(owner: object): number {
  return Math.max(1, Number((owner as { width?: unknown }).width) || 16);
}

/** The rows of a tile layer, each as its gids with `comma` between them. */
export function tileRows(gids: Uint32Array, rowLength: number, comma: string): string[] {
  return Array.from({ length: Math.ceil(gids.length / rowLength) }, (_, row) =>
    gids.subarray(row * rowLength, (row + 1) * rowLength).join(comma),
  );
}

/** Writes a value that starts on a line which is indented by `margin`. */
export function formatJson(value: unknown, style: JsonStyle, margin = '', rowLength = 16): string {
  if (typeof value === 'number')
    return style.longIntegers.get(value) ?? (Object.is(value, -0) ? '-0' : JSON.stringify(value));
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  const { newline } = style;
  const inner = margin + style.indent;
  const list = Array.isArray(value) || value instanceof Uint32Array;
  const [open, close] = list ? '[]' : '{}';
  const inline = (items: string[]): string => `${open}${items.join(style.comma)}${close}`;
  const block = (items: string[]): string =>
    items.length === 0 || newline === ''
      ? inline(items)
      : `${open}${newline}${inner}${items.join(`,${newline}${inner}`)}${newline}${margin}${close}`;
  if (value instanceof Uint32Array) return block(tileRows(value, rowLength, ','));
  const entries = definedEntries(value);
  const items = entries.map(
    ([key, item]) =>
      (list ? '' : JSON.stringify(key) + style.colon) + formatJson(item, style, inner, rowLengthOf(value)),
  );
  const flat = entries.every(([, item]) => typeof item !== 'object');
  return flat && (list || !style.expanded) ? inline(items) : block(items);
}
