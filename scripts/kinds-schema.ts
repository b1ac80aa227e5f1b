// Makes the JSON Schema of scenes and files of kinds from the library's types and their comments, so that a new option
// or stock node is in it without a word here.
import ts from 'typescript';
import { sampleWorld } from '../src/formats/kinds/build.ts';
import { STOCK_AMOUNTS, STOCK_NODES } from '../src/formats/kinds/nodes.ts';

export type JsonSchema = Record<string, unknown>;

const PROBE = 'src/schema-probe.ts';
const PROBE_TEXT = `
import type * as bestiary from './bestiary/index.ts';
import type * as library from './index.ts';
type OptionsOf<K> = K extends library.Kind<infer Own> ? Own : never;
export type Library = typeof library;
export type Parents = { [Name in keyof typeof bestiary]: OptionsOf<(typeof bestiary)[Name]> } & library.Kinds;
export type Common = Omit<library.SpawnOptions, 'x' | 'y' | 'name'> & library.ModuleOptions;
export type Enemy = library.EnemyOptions & Pick<library.EnemyDefinition<object>, 'bare'>;
`;

const ref = (name: string): JsonSchema => ({ $ref: `#/definitions/${name}` });
const implies = (test: JsonSchema, then: JsonSchema): JsonSchema => ({ if: test, then });
const closed = (properties: JsonSchema, rest: JsonSchema = {}): JsonSchema => ({
  type: 'object',
  properties,
  additionalProperties: false,
  ...rest,
});

function programOf(): ts.Program {
  const { options } = ts.parseJsonConfigFileContent(
    ts.readConfigFile('tsconfig.build.json', ts.sys.readFile).config,
    ts.sys,
    '.',
  );
  const host = ts.createCompilerHost(options);
  const { readFile } = host;
  host.readFile = (file) => (file.endsWith(PROBE) ? PROBE_TEXT : readFile(file));
  return ts.createProgram([PROBE], { ...options, types: [], lib: ['lib.es2022.d.ts'] }, host);
}

/** Turns types into schemas. Named ones become definitions, which also ends those that contain themselves. */
class Translator {
  readonly definitions: JsonSchema = {};
  readonly #checker: ts.TypeChecker;
  readonly #names = new Map<ts.Type, string>();

  constructor(checker: ts.TypeChecker) {
    this.#checker = checker;
  }

  describe(symbol: ts.Symbol): JsonSchema {
    const description = ts.displayPartsToString(symbol.getDocumentationComment(this.#checker)).replace(/\s+/g, ' ');
    return description ? { description } : {};
  }

  /** The properties that JSON can hold. */
  propertiesOf(type: ts.Type): JsonSchema {
    const entries = type.getProperties().flatMap((property) => {
      const schema = this.schemaOf(this.#checker.getTypeOfSymbol(property));
      // Beside a `$ref`, this draft ignores every other key.
      return schema
        ? [[property.name, { ...(schema.$ref ? { allOf: [schema] } : schema), ...this.describe(property) }]]
        : [];
    });
    return Object.fromEntries(entries);
  }

  schemaOf(type: ts.Type): JsonSchema | undefined {
    const checker = this.#checker;
    const { flags } = type;
    const name = type.getSymbol()?.name;
    if (flags & (ts.TypeFlags.Undefined | ts.TypeFlags.Never)) return undefined;
    if (flags & (ts.TypeFlags.Any | ts.TypeFlags.Unknown)) return {};
    // `stateMachine` is generic in the names of its states, which here are any texts.
    if (flags & ts.TypeFlags.Instantiable) return { type: 'string' };
    if (flags & ts.TypeFlags.Null) return { type: 'null' };
    if (flags & ts.TypeFlags.BooleanLike) return { type: 'boolean' };
    if (type.isLiteral()) return { const: type.value };
    if (flags & ts.TypeFlags.NumberLike) return { type: 'number' };
    if (flags & ts.TypeFlags.StringLike) return { type: 'string' };
    if (type.isUnion()) {
      const choices = new Set(type.types.flatMap((choice) => JSON.stringify(this.schemaOf(choice)) ?? []));
      const anyOf = [...choices].map((text) => JSON.parse(text));
      if (anyOf.length > 1 && anyOf.every((choice) => 'const' in choice))
        return { enum: anyOf.map((choice) => choice.const) };
      return anyOf.length > 1 ? { anyOf } : anyOf[0];
    }
    if (type.isIntersection() && type.types.some((part) => part.flags & ts.TypeFlags.String)) return { type: 'string' };
    if (name === 'Behaviour' || name === 'Condition') return ref('node');
    if (name === 'Kind') return { type: 'string' };
    const [call] = type.getCallSignatures();
    if (call) {
      const isAmount = call.parameters.length === 1 && call.getReturnType().flags & ts.TypeFlags.Number;
      return isAmount ? ref('measure') : undefined;
    }
    if (checker.isArrayType(type) || checker.isTupleType(type)) {
      const items = checker.getTypeArguments(type as ts.TypeReference).map((item) => this.schemaOf(item) ?? false);
      if (checker.isArrayType(type)) return { type: 'array', items: items[0] };
      return {
        type: 'array',
        items,
        minItems: (type as ts.TupleTypeReference).target.minLength,
        maxItems: items.length,
      };
    }
    return this.#objectOf(type);
  }

  #objectOf(type: ts.Type): JsonSchema {
    if (!this.#names.has(type)) {
      const title = (type.aliasSymbol ?? type.getSymbol())?.name.replace(/\W|^__/g, '');
      const name = `${title}-${this.#names.size + 1}`;
      this.#names.set(type, name);
      const values = type.getStringIndexType() ?? this.#valuesOfGeneric(type);
      // No key is required, since a child may leave any to its parent.
      this.definitions[name] = {
        ...closed(this.propertiesOf(type)),
        additionalProperties: (values && this.schemaOf(values)) ?? false,
      };
    }
    return ref(this.#names.get(type)!);
  }

  /** The type of each value of a mapped type whose keys are a type parameter. */
  #valuesOfGeneric(type: ts.Type): ts.Type | undefined {
    if (type.getProperties().length > 0) return undefined;
    const [first, second] = type.aliasTypeArguments ?? [];
    if (type.aliasSymbol?.name === 'Readonly') return this.#valuesOfGeneric(first!);
    if (type.aliasSymbol?.name === 'Record') return second;
    const node = type.getSymbol()?.declarations?.[0];
    return node && ts.isMappedTypeNode(node) && node.type ? this.#checker.getTypeFromTypeNode(node.type) : undefined;
  }

  /** What may follow a node's name: its first argument, or the list of all. Also whether it may have none. */
  argumentsOf(type: ts.Type): { schema: JsonSchema; optional: boolean } {
    const [declared] = type.getCallSignatures();
    if (!declared) return { schema: closed({}), optional: true };
    const { parameters } = declared;
    const nodes = parameters.map(({ valueDeclaration }) => valueDeclaration as ts.ParameterDeclaration);
    const items = parameters.map((parameter) => this.schemaOf(this.#checker.getTypeOfSymbol(parameter)) ?? {});
    const minItems = nodes.filter((node) => !this.#checker.isOptionalParameter(node) && !node.dotDotDotToken).length;
    const isRest = nodes[0]?.dotDotDotToken !== undefined;
    const list = isRest
      ? items[0]!
      : { type: 'array', ...(items.length > 0 && { items }), minItems, maxItems: items.length };
    const first = isRest ? items[0]!.items : (items[0] ?? closed({}));
    return { schema: minItems > 1 ? list : { anyOf: [first, list] }, optional: minItems === 0 && !isRest };
  }
}

function nodeSchema(translator: Translator, library: ts.Type, checker: ts.TypeChecker): JsonSchema {
  const nodes = Object.keys(STOCK_NODES).map((name) => {
    const symbol = library.getProperty(name)!;
    const declared = symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
    return { name, about: translator.describe(declared), ...translator.argumentsOf(checker.getTypeOfSymbol(symbol)) };
  });
  const bare = nodes.filter(({ optional }) => optional).map(({ name, about }) => ({ const: name, ...about }));
  const own = {
    type: 'string',
    not: { enum: nodes.map(({ name }) => name) },
    description: "One of the game's own actions.",
  };
  const properties = Object.fromEntries(nodes.map(({ name, about, schema }) => [name, { ...schema, ...about }]));
  return {
    description: 'A node of a brain: "name", { "name": argument } or { "name": [arguments] }.',
    anyOf: [...bare, own, { type: 'object', properties, minProperties: 1, maxProperties: 1 }],
  };
}

export function kindsSchema(): JsonSchema {
  const program = programOf();
  const checker = program.getTypeChecker();
  const probe = checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(PROBE)!)!);
  const typeNamed = (name: string): ts.Type => checker.getDeclaredTypeOfSymbol(probe.find((it) => it.name === name)!);
  const translator = new Translator(checker);
  const { kinds } = sampleWorld();
  const parents = kinds.map(({ name }) => name);
  const common = {
    extends: { description: 'The kind that it changes.', anyOf: [{ enum: parents }, { type: 'string' }] },
    brain: ref('node'),
    $comment: { type: 'string' },
    ...translator.propertiesOf(typeNamed('Common')),
  };
  const enemy = translator.propertiesOf(typeNamed('Enemy'));
  const taking = (own: JsonSchema): JsonSchema => ({
    properties: own,
    propertyNames: { enum: [...new Set([...Object.keys(common), ...Object.keys(own)])] },
  });
  const byParent = kinds.map(({ name, keys }) => {
    const symbol = typeNamed('Parents').getProperty(name);
    const typed = { ...enemy, ...(symbol && translator.propertiesOf(checker.getTypeOfSymbol(symbol))) };
    const own = keys.filter((key) => !['x', 'y', 'name'].includes(key) && !(key in common));
    const extendsIt = { properties: { extends: { const: name } }, required: ['extends'] };
    return implies(extendsIt, taking(Object.fromEntries(own.map((key) => [key, typed[key] ?? {}]))));
  });
  const parentless = implies({ not: { required: ['extends'] } }, { ...taking(enemy), required: ['brain'] });
  const kind = { type: 'object', properties: { ...enemy, ...common }, allOf: [parentless, ...byParent] };
  const read = {
    description: 'A number about the agent, or a field such as "Guard.chasePace".',
    anyOf: [{ enum: Object.keys(STOCK_AMOUNTS) }, { type: 'string', pattern: '\\.' }],
  };
  const { schema: curve } = translator.argumentsOf(checker.getTypeOfSymbol(typeNamed('Library').getProperty('curve')!));
  const node = nodeSchema(translator, typeNamed('Library'), checker);
  const entity = {
    type: 'object',
    required: ['kind'],
    properties: { kind: common.extends, x: { type: 'number' }, y: { type: 'number' } },
  };
  return {
    $schema: 'http://json-schema.org/draft-07/schema#',
    title: 'A Foecraft scene, or a file of kinds',
    allowComments: true,
    allowTrailingCommas: true,
    ...closed({
      $schema: { type: 'string' },
      format: { const: 1 },
      kinds: {
        description: 'Enemies by name, or the path of a file of them.',
        type: ['object', 'string'],
        additionalProperties: ref('kind'),
      },
      level: {
        description: 'The path of a level, { "file" }, { "rows" } or { "bounds", "shapes" }.',
        type: ['string', 'object'],
      },
      seed: { type: 'integer' },
      tickRate: { type: 'number', minimum: 1, maximum: 1000 },
      gravity: { description: 'World units a second, each second, downward.', type: 'number' },
      levelOfDetail: closed(
        { radius: { type: 'number', minimum: 0 } },
        { description: 'Enemies beyond this radius of every player are updated less often.', required: ['radius'] },
      ),
      entities: { type: 'array', items: entity },
    }),
    definitions: {
      kind,
      node,
      measure: closed({ read, curve }, { minProperties: 1, maxProperties: 1 }),
      ...translator.definitions,
    },
  };
}
