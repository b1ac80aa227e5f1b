const WIDTH = 58;

function oneLine(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(oneLine).join(', ')}]`;
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  const members = Object.entries(value).map(([key, inner]) => `${JSON.stringify(key)}: ${oneLine(inner)}`);
  return members.length > 0 ? `{ ${members.join(', ')} }` : '{}';
}

/** JSON as a person would lay it out: whatever fits stays on one line. */
export function layOut(value: unknown, indent = '', lead = ''): string {
  const line = indent + lead + oneLine(value);
  if (line.length <= WIDTH || typeof value !== 'object' || value === null) return line;
  const isList = Array.isArray(value);
  const members = Object.entries(value).map(([key, inner]) =>
    layOut(inner, `${indent}  `, isList ? '' : `${JSON.stringify(key)}: `),
  );
  return `${indent}${lead}${isList ? '[' : '{'}\n${members.join(',\n')}\n${indent}${isList ? ']' : '}'}`;
}
