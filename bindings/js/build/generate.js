// Writes the TypeScript that follows from vacham.h: the functions' types, the enums as strings, a class that reads each struct
// that the library gives, and a function that checks and writes each one that it takes.

import { enums, layoutOf, prototypes, structs } from './header.js';

/** @import { Enum, Field, Prototype, Struct } from './header.js' */

const TUNINGS = ['Tuning', 'TopDownTuning', 'RunnerTuning'];
const INPUTS = ['Input', 'RunnerInput', 'TopDownInput'];
const READ_AND_WRITTEN = [...TUNINGS, ...INPUTS, 'Surface', 'Tile', 'Limits'];
const WRITTEN = [...READ_AND_WRITTEN, 'MoveOptions', 'ColliderDef', 'Filter', 'Settings', 'Target', 'MotorSteps', 'Agent', 'Near', 'LoadOptions'];
const READ = [
  ...READ_AND_WRITTEN,
  ...`Vec2 Aabb ShapeInfo TilemapInfo Hit Movement ColliderInfo Impact EventDetails Collected Separation Freed Outline Carried Cell
    Contact Verdict Frame PlatformerInfo FallingBodyInfo RunnerFrame RunnerInfo TopDownFrame TopDownInfo HealthInfo MotorInfo Neighbor
    Property ObjectShape Object Level ProjectInfo LevelCollider LoadedInfo`.split(/\s+/),
];

/** Fields that src handles itself. @type {Record<string, string[] | undefined>} */
const BY_HAND = {
  ColliderDef: ['geometry', 'size', 'radius', 'bounds', 'shape', 'tilemap', 'position'],
  Contact: ['overlaps'],
  Frame: ['judge'],
  Hit: ['hit'],
  LevelCollider: ['object'],
  LoadOptions: ['layers'],
  Outline: ['color'],
};
/** @type {Record<string, string | undefined>} */
const RENAMED = { Object: 'LevelObject', Level: 'LevelInfo', Frame: 'FrameInfo', this_root: 'selfRoot', this_layer: 'selfLayer' };
const NEVER_NULL = ['collider', 'body', 'root', 'this_root', 'other_root', 'id'];
const LAYER_SETS = ['layer', 'mask', 'ladders', 'water'];

/** For each plain C type: its TypeScript type, the view that holds it, and the function of arguments.ts that checks it. */
const SCALARS = /** @type {Record<string, string[] | undefined>} */ ({
  float: ['number', 'f32', 'finite'],
  double: ['number', 'f64'],
  uint16_t: ['number', 'u16', 'uint16'],
  uint32_t: ['number', 'u32', 'uint32'],
  size_t: ['number', 'u32'],
  int32_t: ['number', 'i32'],
  int64_t: ['bigint', 'i64'],
  uint64_t: ['bigint', 'u64', 'uint64'],
});

const camel = (/** @type {string} */ name) => name.replace(/_([a-z])/g, (_, letter) => letter.toUpperCase());
const snake = (/** @type {string} */ name) => name.replace(/\B[A-Z]/g, '_$&').toLowerCase();
const named = (/** @type {string} */ name) => RENAMED[name] ?? camel(name);
const structOf = (/** @type {string} */ name) => /** @type {Struct} */ (structs.get(name));
const element = (/** @type {string | undefined} */ view, /** @type {string} */ at) =>
  `m.${view}[${at} >> ${Math.log2(Number(view?.slice(1)) / 8)}]`;

/** Rewords a comment of the header's for JavaScript. @type {(text: string, indent?: string) => string} */
function comment(text, indent = '') {
  const lines = text
    .replace(/\s*(Start\s+from\s+`vacham_|Zeroed,|If it met none|If they do not, every|No string is null)[^.]*\./g, '')
    .replace(/With `has_\w+`, (\w)/g, (_, letter) => letter.toUpperCase())
    .replace(/`Integrator::Exact`/g, "`'exact'`")
    .replace(/`vacham_platformer_set_(ladders|water)`/g, '`platformer.$1`')
    .replace(/ After any but `VACHAM_OK`.*/, '')
    .replace(/`VACHAM_[A-Z]+_([A-Z]+)`/g, (_, value) => `\`'${value.toLowerCase()}'\``)
    .replace(/`vacham_(platformer|tilemap|health)_(\w+)`/g, '`$1.$2`')
    .replace(/`[\w.:]+`/g, (code) => camel(code.replace('::', '.').replace(/^`this`$/, '`self`')))
    .split('\n');
  return `${indent}/**\n${lines.map((line) => `${indent} * ${line}`.trimEnd()).join('\n')}\n${indent} */\n`;
}

/** The `has_` flag that says whether a field counts. @type {(struct: Struct, field: Field) => Field | undefined} */
const flagOf = ({ fields }, { name }) =>
  fields.find((flag) => flag.name === `has_${name}` || (flag.name === 'has_cell' && ['column', 'row'].includes(name)));

const fieldsOf = (/** @type {Struct} */ struct) =>
  struct.fields.filter((field) => !BY_HAND[struct.name]?.includes(field.name) && !struct.fields.some((other) => flagOf(struct, other) === field));

/**
 * The type of a value at the address `at`, and the expression that reads it. A struct is read into `record`.
 * @type {(field: Pick<Field, 'base' | 'pointer' | 'name'>, at: string, record?: string) => { type: string, read: string }}
 */
function reading({ base, pointer, name }, at, record = `new ${named(base)}Record()`) {
  const scalar = SCALARS[base];
  if (base === 'char') return { type: 'string', read: `m.text(${element('u32', at)})` };
  if (pointer) return { type: 'number', read: element('u32', at) };
  if (scalar) return { type: scalar[0], read: element(scalar[1], at) };
  if (base === 'bool') return { type: 'boolean', read: `m.u8[${at}] !== 0` };
  if (enums.has(base)) return { type: base, read: `${base}Names[${element('u32', at)}]` };
  if (base === 'Id' && NEVER_NULL.includes(name)) return { type: 'Collider', read: `ids.at(m, ${at})!` };
  if (base === 'Id') return { type: 'Collider | null', read: `ids.at(m, ${at})` };
  if (base === 'PropertyList') return { type: 'Properties', read: `readProperties(m, ${at})` };
  if (base.endsWith('List')) {
    const item = { base: structOf(base).fields[0].base, pointer: base === 'TextList', name: 'collider' };
    const { type, read } = reading(item, 'item');
    return { type: `readonly ${type}[]`, read: `m.list(${at}, ${layoutOf(item).size}, (item) => ${read})` };
  }
  return { type: named(base), read: `${record}.read(m, ${at}, ids)` };
}

/** @type {(struct: Struct, field: Field) => string | undefined} */
function conditionOf(struct, field) {
  const flag = flagOf(struct, field);
  if (flag) return `m.u8[p + ${flag.offset}] !== 0`;
  const hit = field.base === 'Hit' && structOf('Hit').fields.find(({ name }) => name === 'hit');
  return hit ? `m.u8[p + ${field.offset + hit.offset}] !== 0` : undefined;
}

/**
 * Vectors and boxes are read with no call, which leaves the engine's budget for inlining to the caller.
 * @type {(field: Field, to: string, offset: number) => string}
 */
function readInPlace(field, to, offset) {
  const { read } = reading(field, `p + ${offset}`, to);
  if (field.base === 'float') return `${to} = ${read};`;
  if (!['Vec2', 'Aabb'].includes(field.base)) return `${read};`;
  return structOf(field.base).fields.map((part) => readInPlace(part, `${to}.${part.name}`, offset + part.offset)).join(' ');
}

/**
 * A move's hits are read with no call too. That makes its reader too long to inline, which leaves `move` short enough to be. A
 * call that is not inlined boxes its numbers, as garbage.
 * @type {(field: Field, key: string, condition: string) => string}
 */
function readHitInPlace({ offset }, key, condition) {
  const hit = structOf('Hit'), reads = fieldsOf(hit).map((field) => {
    const to = `hit.${named(field.name)}`, at = offset + field.offset, flag = flagOf(hit, field), { read } = reading(field, `p + ${at}`);
    if (field.base === 'Vec2') return readInPlace(field, to, at);
    return `${to} = ${flag ? `m.u8[p + ${offset + flag.offset}] !== 0 ? ${read} : null` : read};`;
  });
  return `if (${condition}) { const hit = (this.${key} = this.#${key}); ${reads.join(' ')} } else this.${key} = null;`;
}

/** Finds each view and the struct's first word once, which makes the code short enough for engines to inline. */
function hoisted(/** @type {string} */ body) {
  const views = new Set([...body.matchAll(/\bm\.([fiu]\d+)\[/g)].map(([, view]) => view));
  const short = body
    .replace(/\bm\.([fiu]\d+)\[/g, '$1[')
    .replace(/\[p \+ (\d+) >> 2]/g, (_, offset) => (offset === '0' ? '[word]' : `[word + ${offset / 4}]`));
  const names = [...(views.size > 0 ? [`{ ${[...views].join(', ')} } = m`] : []), ...(short.includes('[word') ? ['word = p >> 2'] : [])];
  return names.length > 0 ? `const ${names.join(', ')};\n    ${short}` : short;
}

/** Fields start with a value of their final kind, so that engines keep floats unboxed and reading makes no garbage. */
function recordClass(/** @type {Struct} */ struct) {
  const name = named(struct.name), members = [], reads = [];
  for (const field of fieldsOf(struct)) {
    const key = named(field.name), condition = conditionOf(struct, field);
    const isRecord = READ.includes(field.base) && !field.pointer, fresh = `new ${named(field.base)}Record()`;
    const { type, read } = reading(field, `p + ${field.offset}`, `this.${condition ? '#' : ''}${key}`);
    if (condition) members.push(`${key}: ${type} | null = null;`, ...(isRecord ? [`#${key} = ${fresh};`] : []));
    else if (isRecord) members.push(`${key} = ${fresh};`);
    else members.push(type === 'number' ? `${key} = ${field.base === 'float' ? 'NaN' : 0};` : `${key}!: ${type};`);
    if (name === 'Movement' && condition) reads.push(readHitInPlace(field, key, condition));
    else reads.push(condition ? `this.${key} = ${condition} ? ${read} : null;` : isRecord ? readInPlace(field, `this.${key}`, field.offset) : `this.${key} = ${read};`);
  }
  return `/** @internal */\nexport class ${name}Record implements ${name} {\n  ${members.join('\n  ')}\n
  read(m: Instance, p: number, ids: Ids = NO_IDS): this {\n    ${hoisted(reads.join('\n    '))}\n    return this;\n  }\n}\n`;
}

/** The type that a field accepts, and the statement that writes `value` to it. @type {(field: Field) => { type: string, write: string }} */
function writing({ base, pointer, name, offset, length }) {
  const at = `p + ${offset}`, given = `value, '${named(name)}'`, scalar = SCALARS[base];
  const store = (/** @type {string} */ view, /** @type {string} */ value) => `${element(view, at)} = ${value};`;
  if (scalar) return { type: scalar[0], write: store(scalar[1], `is.${LAYER_SETS.includes(name) ? 'layers' : scalar[2]}(${given})`) };
  if (base === 'bool') return { type: 'boolean', write: `m.u8[${at}] = is.flag(${given});` };
  if (enums.has(base)) return { type: base, write: store('u32', `is.oneOf(${given}, ${base}Names)`) };
  if (base === 'Id' && length) return { type: 'Collider | readonly Collider[]', write: `putIds(m, ${at}, ${given}, ids, ${length});` };
  if (base === 'Id') return { type: 'Collider | null', write: store('u64', `value === null ? 0n : ids.of(${given})`) };
  if (base === 'Vec2') return { type: 'Vec2', write: `putVec2(m, ${at}, ${given});` };
  if (base === 'Aabb') return { type: 'Area', write: `putArea(m, ${at}, ${given});` };
  const type = READ.includes(base) ? `Partial<${base}>` : base;
  if (pointer) return { type, write: `put${base}(m, m.nested, ${given}, ids); ${store('u32', 'm.nested')}` };
  return { type, write: `put${base}(m, ${at}, ${given}, ids);` };
}

/** A tuning is written over what is there. Any other struct starts from its defaults. */
function writerFunction(/** @type {Struct} */ struct) {
  const fields = fieldsOf(struct), defaults = `vacham_default_${snake(struct.name)}`;
  const start = prototypes.some(({ name }) => name === defaults) ? `m.exports.${defaults}(p);` : `m.u8.fill(0, p, p + ${struct.size});`;
  const cases = fields.map((field) => {
    const flag = flagOf(struct, field), { write } = writing(field);
    return `case '${named(field.name)}': ${flag ? `if (value !== null) { ${write} m.u8[p + ${flag.offset}] = 1; }` : write} break;`;
  });
  return `const ${struct.name}Keys = ${JSON.stringify(fields.map(({ name }) => named(name)))};
/** @internal */
export function put${struct.name}(m: Instance, p: number, given: unknown, name: string, ids: Ids = NO_IDS, otherKeys: readonly string[] = NO_KEYS): number {
  const options = is.object(given, name);
  ${TUNINGS.includes(struct.name) ? '' : start}
  for (const key in options) {
    const value = options[key];
    switch (key) {
      ${cases.join('\n      ')}
      default: if (!otherKeys.includes(key)) throw is.unknownKey(key, name, [...otherKeys, ...${struct.name}Keys]);
    }
  }
  return p;
}\n`;
}

function publicInterface(/** @type {Struct} */ struct) {
  const isRead = READ.includes(struct.name), isWritten = WRITTEN.includes(struct.name);
  const members = fieldsOf(struct).map((field) => {
    const { type } = isRead ? reading(field, '') : writing(field);
    const doc = field.base === 'Id' ? field.doc.replace(/\b0\b/g, 'null') : field.doc;
    const key = `${isWritten ? '' : 'readonly '}${named(field.name)}${isRead ? '' : '?'}`;
    return `${comment(doc, '  ')}  ${key}: ${type}${conditionOf(struct, field) ? ' | null' : ''};\n`;
  });
  return `${comment(struct.doc)}export interface ${named(struct.name)} {\n${members.join('')}}\n`;
}

function enumType(/** @type {Enum} */ { name, doc, values }) {
  const names = values.map((value) => `'${camel(value.name)}'`);
  const list = values.map((value, index) => `- ${names[index]}: ${value.doc.replaceAll('\n', ' ')}`);
  return `${comment(`${doc}\n\n${list.join('\n')}`)}export type ${name} = ${names.join(' | ')};
/** @internal */\nexport const ${name}Names: readonly ${name}[] = [${names.join(', ')}];\n`;
}

/** In wasm a struct is returned through a first argument, and a 64-bit number is a bigint. */
function signature(/** @type {Prototype} */ { name, result, parameters }) {
  const list = parameters.map((type) => `${type.name}: ${!type.pointer && layoutOf(type).size === 8 ? 'bigint' : 'number'}`);
  const returnsStruct = !result.pointer && structs.has(result.base);
  const returnsNothing = returnsStruct || (result.base === 'void' && !result.pointer);
  return `  ${name}: (${[...(returnsStruct ? ['out: number'] : []), ...list].join(', ')}) => ${returnsNothing ? 'void' : 'number'};\n`;
}

function layoutConstant(/** @type {Struct} */ { name, size, fields }) {
  const offsets = fields.map((field) => `${camel(field.name)}: ${field.offset}`);
  return `/** @internal */\nexport const ${name}Layout = { bytes: ${size}, ${offsets.join(', ')} } as const;\n`;
}

export function generate() {
  return [
    `// Written by build/generate.js from vacham.h. Do not edit it.
import * as is from '../arguments.js';
import { type Area, type Ids, NO_IDS, putArea, putIds, putVec2 } from '../fields.js';
import type { Instance } from '../instance.js';
import { type Properties, readProperties } from '../levels/properties.js';
import type { Collider } from '../world/collider.js';

const NO_KEYS: readonly string[] = [];\n`,
    `/** @internal */\nexport interface Exports {\n  memory: WebAssembly.Memory;\n${prototypes.map(signature).join('')}}\n`,
    `/** @internal */\nexport const LARGEST_STRUCT = ${Math.max(...[...structs.values()].map(({ size }) => size))};\n`,
    ...[...enums.values()].map(enumType),
    ...[...structs.values()].map(layoutConstant),
    ...[...new Set([...READ, ...WRITTEN])].map(structOf).map(publicInterface),
    ...READ.map(structOf).map(recordClass),
    ...WRITTEN.map(structOf).map(writerFunction),
  ].join('\n');
}
