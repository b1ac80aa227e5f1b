import { XMLParser, XMLValidator } from 'fast-xml-parser';
import { FoecraftError } from '../../core/math/index.ts';
import { MAX_NESTING, refuseWebPage } from '../text.ts';

export interface XmlElement {
  /** In lower case, like the names of its attributes. */
  readonly name: string;
  readonly attributes: Readonly<Record<string, string>>;
  readonly children: readonly XmlElement[];
  readonly text: string;
}

type ParsedNode = Record<string, unknown>;

const PREDEFINED: Readonly<Record<string, string>> = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" };

/** Decodes only what stands for one character, so the text can't grow. */
function decodeReferences(text: string): string {
  return text.replace(/&(?:(amp|lt|gt|quot|apos)|#(\d{1,7})|#x([\da-fA-F]{1,6}));/g, (whole, name, decimal, hex) => {
    if (name) return PREDEFINED[name]!;
    const code = decimal ? Number(decimal) : Number.parseInt(hex, 16);
    return code > 0 && code <= 0x10ffff ? String.fromCodePoint(code) : whole;
  });
}

/**
 * Swaps each run of tile data for a marker. The parser builds text a character at a time, which for a large
 * map takes seconds and gigabytes. Decoded files hold no zero characters, so none can pass for a marker.
 */
function setTilesAside(text: string): { markup: string; restore: (text: string) => string } {
  const runs: string[] = [];
  const markup = text.replace(/(<(?:data|chunk)\b[^<>]*>)([\w \t\r\n,+/=]+)/g, (_, tag: string, run: string) => {
    return `${tag}\0${runs.push(run) - 1}\0`;
  });
  const restore = (marked: string): string =>
    marked
      .split('\0')
      .map((part, index) => (index % 2 === 1 ? runs[Number(part)] : decodeReferences(part)))
      .join('');
  return { markup, restore };
}

function toElement(
  name: string,
  nodes: readonly ParsedNode[],
  restore: (text: string) => string,
  attributes: object = {},
): XmlElement {
  const children: XmlElement[] = [];
  let text = '';
  for (const node of nodes) {
    const key = Object.keys(node).find((candidate) => candidate !== ':@')!;
    if (key === '#text') text += restore(node[key] as string);
    else if (key === '#cdata')
      text += restore(String((node[key] as ParsedNode[])[0]?.['#text'] ?? '').replaceAll('&', '&amp;'));
    else children.push(toElement(key, node[key] as ParsedNode[], restore, node[':@'] as object | undefined));
  }
  const entries = Object.entries(attributes).map(([key, value]) => [key.slice(1).toLowerCase(), restore(value)]);
  return { name: name.toLowerCase(), attributes: Object.fromEntries(entries), children, text };
}

/** Parses XML into its root element. Entities are never expanded. */
export function parseXml(source: string, file: string): XmlElement {
  const mend = 'If the file was cut short or edited, save it again from Tiled.';
  refuseWebPage(source, file);
  if (source.includes('<!ENTITY')) {
    throw new FoecraftError(
      `${file} declares XML entities, which are never expanded. Write their text in their place.`,
    );
  }
  // Blank lines before the declaration are harmless, and are counted back into the line number.
  const text = source.trimStart();
  const { markup, restore } = setTilesAside(text);
  const verdict = XMLValidator.validate(markup) === true || XMLValidator.validate(text);
  if (verdict !== true) {
    const skipped = source.slice(0, source.length - text.length).split('\n').length - 1;
    // The validator places elements that are still open at the end on line 1.
    const unclosed = /^(?:Invalid '\[|Unclosed tag)/.test(verdict.err.msg);
    const { line, col = 1, msg } = verdict.err;
    const place = unclosed ? `line ${source.trimEnd().split('\n').length}` : `line ${line + skipped}, column ${col}`;
    const fault = unclosed ? 'It ends before its elements are closed.' : msg.slice(0, 200);
    throw new FoecraftError(`${file}, ${place}: this is not valid XML. ${fault} ${mend}`);
  }
  const parser = new XMLParser({
    preserveOrder: true,
    ignoreAttributes: false,
    attributeNamePrefix: '@',
    cdataPropName: '#cdata',
    ignoreDeclaration: true,
    ignorePiTags: true,
    parseTagValue: false,
    trimValues: false,
    processEntities: false,
    maxNestedTags: MAX_NESTING,
  });
  let root: XmlElement | undefined;
  try {
    root = toElement('', parser.parse(markup), restore).children[0];
  } catch (error) {
    const { message } = error as Error;
    if (/nested/i.test(message)) throw new FoecraftError(`${file} nests more than ${MAX_NESTING} deep. Flatten it.`);
    throw new FoecraftError(`${file} is not valid XML: ${message.slice(0, 200)}. ${mend}`);
  }
  if (!root) throw new FoecraftError(`${file} holds no XML elements. ${mend}`);
  return root;
}
