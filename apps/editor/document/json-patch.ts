// Rewrites a JSON text to hold another value, and keeps the text of every part that is the same: its spacing, the
// order of its keys, and the spelling of its numbers and strings.

import { getNodeValue, type Node, parseTree } from 'jsonc-parser';
import { definedEntries, formatJson, type JsonStyle, longIntegersIn, rowLengthOf, tileRows } from './json-format.ts';

// A counted repetition such as {4,} would overflow the stack on millions of tiles.
const TILE_LIST = /("data"\s*:\s*\[)[\d\s,]{4}([\d\s,]*)\]/g;

/** The first of these that an item of a list has tells which old item it is. */
const IDENTITY_KEYS = ['id', 'firstgid', 'name'];

/** A member of an object or list, and the index of the old member that it continues, if any. */
interface Member {
  readonly key?: string;
  readonly value: unknown;
  readonly old?: number;
}

const endOf = ({ offset, length }: Node): number => offset + length;
const isDigit = (code: number): boolean => code >= 48 && code <= 57;

/** Parses with each list of tiles as a comment of the same length. A node for each tile would take seconds. */
function parseWithoutTiles(text: string): Node | undefined {
  const masked = text.replace(TILE_LIST, (_, start: string, tiles: string) => `${start}/*${tiles}*/]`);
  return parseTree(masked.replace(/^\ufeff/, ' '));
}

function findNode(node: Node, accepts: (node: Node) => boolean): Node | undefined {
  if (accepts(node)) return node;
  for (const child of node.children ?? []) {
    const found = findNode(child, accepts);
    if (found) return found;
  }
  return undefined;
}

function styleOf(text: string, root: Node): JsonStyle {
  const [key, value] = root.children?.[0]?.children ?? [];
  const colon = key && value && text.slice(endOf(key), value.offset).includes(' ') ? ': ' : ':';
  const flat = findNode(
    root,
    ({ type, children = [] }) =>
      type === 'object' && children.length > 1 && children.every((member) => !member.children![1]!.children),
  );
  return {
    newline: /\r?\n/.exec(text.slice(root.offset, endOf(root)))?.[0] ?? '',
    indent: /\n([ \t]+)/.exec(text)?.[1] ?? '',
    colon,
    comma: colon === ':' ? ',' : ', ',
    expanded: flat === undefined || text.slice(flat.offset, endOf(flat)).includes('\n'),
    longIntegers: longIntegersIn(text),
  };
}

function identityOf(item: unknown): string {
  if (typeof item !== 'object' || item === null) return JSON.stringify(item);
  const record = item as Record<string, unknown>;
  const key = IDENTITY_KEYS.find((name) => record[name] !== undefined);
  return JSON.stringify(key ? [key, record[key]] : [record.x, record.y]);
}

/** Pairs items by identity. One that has no pair takes the old item after its neighbour's, if that is free. */
function listMembers(children: readonly Node[], items: readonly unknown[]): Member[] {
  const unpaired = new Map<string, number[]>();
  for (let i = children.length - 1; i >= 0; i--) {
    const identity = identityOf(getNodeValue(children[i]!));
    if (!unpaired.has(identity)) unpaired.set(identity, []);
    unpaired.get(identity)!.push(i);
  }
  const pairs = items.map((item) => unpaired.get(identityOf(item))?.pop());
  const free = new Set([...unpaired.values()].flat());
  let next = 0;
  return items.map((value, i) => {
    const old = pairs[i] ?? (free.delete(next) ? next : undefined);
    if (old !== undefined) next = old + 1;
    return { value, old };
  });
}

/** The keys that remain, in the file's order, and then the new ones. */
function objectMembers(children: readonly Node[], value: object): Member[] {
  const values = new Map(definedEntries(value));
  const keys = children.map((member): string => member.children![0]!.value);
  const known = new Set(keys);
  return [
    ...keys.flatMap((key, old) => (values.has(key) ? [{ key, value: values.get(key), old }] : [])),
    ...[...values].filter(([key]) => !known.has(key)).map(([key, item]) => ({ key, value: item })),
  ];
}

class Patcher {
  readonly #text: string;
  readonly #style: JsonStyle;

  constructor(text: string, style: JsonStyle) {
    this.#text = text;
    this.#style = style;
  }

  /** The text of `node`, changed to hold `value`. */
  patch(node: Node, value: unknown, rowLength = 16): string {
    const { type, offset, children } = node;
    const old = this.#text.slice(offset, endOf(node));
    if (!children && Object.is(node.value, value)) return old;
    const list = Array.isArray(value) || value instanceof Uint32Array;
    if (type === 'array' && list && /^\[\s*\d[\d\s,]*\]$/.test(old)) {
      if (value instanceof Uint32Array) return replaceTiles(old, value) ?? this.#resizedTiles(old, value, rowLength);
      if (JSON.stringify(value) === JSON.stringify(JSON.parse(old))) return old;
    } else if (children?.length && typeof value === 'object' && value !== null && list === (type === 'array')) {
      const members = list ? listMembers(children, [...value]) : objectMembers(children, value);
      if (members.length > 0) return this.#patchMembers(node, members, rowLengthOf(value));
    }
    const text = formatJson(value, this.#style, this.#marginAt(offset), rowLength);
    return text === old.replace(/\s/g, '') && children ? old : text;
  }

  #patchMembers(node: Node, members: readonly Member[], rowLength: number): string {
    const [text, style, children] = [this.#text, this.#style, node.children!];
    const [first, last] = [children[0]!, children.at(-1)!];
    const opening = text.slice(node.offset, first.offset);
    const gapBefore = (index: number): string => text.slice(endOf(children[index - 1]!), children[index]!.offset);
    const soleGap = opening.includes('\n') ? `,${opening.slice(1)}` : style.comma;
    const usualGap = children.length > 1 ? gapBefore(children.length - 1) : soleGap;
    // Members that share a line get a neighbour on that line.
    const newStyle = usualGap.includes('\n') ? style : { ...style, newline: '' };
    const margin = /\n([ \t]*)$/.exec(usualGap)?.[1] ?? '';
    const parts = members.map(({ key, value, old }, i) => {
      const gap = i === 0 ? opening : old ? gapBefore(old) : usualGap;
      if (old === undefined) {
        const name = key === undefined ? '' : JSON.stringify(key) + style.colon;
        return gap + name + formatJson(value, newStyle, margin, rowLength);
      }
      const member = children[old]!;
      const inner = key === undefined ? member : member.children![1]!;
      return gap + text.slice(member.offset, inner.offset) + this.patch(inner, value, rowLength);
    });
    return parts.join('') + text.slice(endOf(last), endOf(node));
  }

  /** Another number of tiles, with the old list's spacing. */
  #resizedTiles(old: string, gids: Uint32Array, rowLength: number): string {
    const comma = /,[ \t]*(?=\d)/.exec(old)?.[0] ?? ',';
    const rowGap = /,[ \t]*\r?\n\s*/.exec(old)?.[0] ?? comma;
    const closing = old.slice(old.slice(0, -1).trimEnd().length);
    return /^\[\s*/.exec(old)![0] + tileRows(gids, rowLength, comma).join(rowGap) + closing;
  }

  #marginAt(offset: number): string {
    if (this.#style.newline === '') return '';
    const lineStart = this.#text.lastIndexOf('\n', offset) + 1;
    return /^[ \t]*/.exec(this.#text.slice(lineStart, offset))![0];
  }
}

/** A list of whole numbers with only those that differ replaced, or undefined if it has another length. */
function replaceTiles(list: string, gids: Uint32Array): string | undefined {
  const parts: (string | number)[] = [];
  let [copied, count] = [0, 0];
  for (let at = 0; at < list.length; at++) {
    if (!isDigit(list.charCodeAt(at))) continue;
    const start = at;
    let gid = 0;
    for (; isDigit(list.charCodeAt(at)); at++) gid = 10 * gid + list.charCodeAt(at) - 48;
    if (count === gids.length) return undefined;
    if (gid === gids[count++]) continue;
    parts.push(list.slice(copied, start), gids[count - 1]!);
    copied = at;
  }
  return count === gids.length ? parts.join('') + list.slice(copied) : undefined;
}

/** `text`, which must be valid JSON, with the least change that makes it hold `value`. */
export function patchJson(text: string, value: unknown): string {
  const root = parseWithoutTiles(text)!;
  return (
    text.slice(0, root.offset) + new Patcher(text, styleOf(text, root)).patch(root, value) + text.slice(endOf(root))
  );
}
