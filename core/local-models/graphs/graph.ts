import { closeSync, openSync, readSync } from 'node:fs'
import { basename } from 'node:path'
import { float, integer, sized } from './protobuf.ts'

// The numbers of fields and types are those of onnx.proto.
const TYPES = { F32: 1, I8: 3, I64: 7, F16: 10 }
const ATTRIBUTE_TYPES = { float: 1, integer: 2, integers: 7 }
const IR_VERSION = 8
const OPERATOR_SET = 17
/** Of a byte's 127, since the sum of two products must fit 16 bits on most x86 processors. */
const LARGEST_WEIGHT = 63
/** The domain of the operators that ONNX Runtime adds. */
const RUNTIMES_OWN = 'com.microsoft'
const EXTERNAL = 1
const HEADER_LENGTH_BYTES = 8

interface Stored {
  dtype: keyof typeof TYPES
  shape: number[]
  data_offsets: [number, number]
}

/** The name of a tensor in the graph. */
export type Value = string

/**
 * An ONNX graph that holds no weights, only their places in a safetensors file. The runtime reads
 * them from there, and works out once, as it loads, whatever depends on them alone.
 */
export class Graph {
  readonly #file: string
  readonly #stored: Record<string, Stored>
  readonly #dataStart: number
  readonly #fields: Buffer[] = []
  readonly #weights = new Set<string>()

  constructor(safetensors: string) {
    const descriptor = openSync(safetensors, 'r')
    const read = (at: number, length: number): Buffer => {
      const bytes = Buffer.alloc(length)
      readSync(descriptor, bytes, 0, length, at)
      return bytes
    }
    try {
      const length = read(0, HEADER_LENGTH_BYTES).readUInt32LE()
      this.#stored = JSON.parse(String(read(HEADER_LENGTH_BYTES, length))) as Record<string, Stored>
      this.#dataStart = HEADER_LENGTH_BYTES + length
      this.#file = basename(safetensors)
    } finally {
      closeSync(descriptor)
    }
  }

  has(weight: string): boolean {
    return weight in this.#stored
  }

  shapeOf(weight: string): number[] {
    return this.#stored[weight]!.shape
  }

  /** Whole numbers, in any shape. */
  input(name: string): Value {
    this.#fields.push(sized(11, described(name, TYPES.I64)))
    return name
  }

  weight(name: string): Value {
    return this.#asFloats(this.#asStored(name))
  }

  /** Only these rows are converted, which spares the memory of a whole vocabulary. */
  rowsOf(weight: string, rows: Value): Value {
    return this.#asFloats(this.op('Gather', [this.#asStored(weight), rows]))
  }

  /** Each row of `input` with each of `weight`, worked out in bytes: twice as fast, and less exact. */
  roughProducts(input: Value, weight: Value): Value {
    const columns = this.op('Transpose', [weight])
    const largest = this.op('ReduceMax', [this.op('Abs', [columns])], { axes: [0], keepdims: 0 })
    const steps = this.op('Div', [largest, this.scalar(LARGEST_WEIGHT)])
    const rounded = this.op('Round', [this.op('Div', [columns, steps])])
    const bytes = this.op('Cast', [rounded], { to: TYPES.I8 })
    const output = this.#newName()
    this.#node('DynamicQuantizeMatMul', [input, bytes, steps], output, [sized(7, RUNTIMES_OWN)])
    return output
  }

  scalar(value: number): Value {
    return this.#constant(integer(2, TYPES.F32), float(4, value))
  }

  integers(...values: number[]): Value {
    const data = values.map((value) => integer(7, value))
    return this.#constant(integer(1, values.length), integer(2, TYPES.I64), ...data)
  }

  op(type: string, inputs: Value[], attributes: Record<string, number | number[]> = {}): Value {
    const output = this.#newName()
    this.#node(type, inputs, output, Object.entries(attributes).map(attribute))
    return output
  }

  /** The whole model, as an ONNX file has it. */
  finish(output: Value): Buffer {
    this.#node('Identity', [output], 'output', [])
    const graph = [...this.#fields, sized(2, 'model'), sized(12, described('output', TYPES.F32))]
    const operators = [
      sized(8, integer(2, OPERATOR_SET)),
      sized(8, sized(1, RUNTIMES_OWN), integer(2, 1)),
    ]
    return Buffer.concat([integer(1, IR_VERSION), sized(7, ...graph), ...operators])
  }

  #node(type: string, inputs: Value[], output: Value, more: Buffer[]): void {
    const named = inputs.map((input) => sized(1, input))
    this.#fields.push(sized(1, ...named, sized(2, output), sized(4, type), ...more))
  }

  #newName(): Value {
    return `v${this.#fields.length}`
  }

  #constant(...fields: Buffer[]): Value {
    const name = this.#newName()
    this.#fields.push(sized(5, ...fields, sized(8, name)))
    return name
  }

  #asFloats(value: Value): Value {
    return this.op('Cast', [value], { to: TYPES.F32 })
  }

  #asStored(name: string): Value {
    if (this.#weights.has(name)) return name
    this.#weights.add(name)
    const {
      dtype,
      shape,
      data_offsets: [start, end],
    } = this.#stored[name]!
    const place = { location: this.#file, offset: this.#dataStart + start, length: end - start }
    const tensor = [
      ...shape.map((size) => integer(1, size)),
      integer(2, TYPES[dtype]),
      sized(8, name),
      ...Object.entries(place).map(([key, value]) =>
        sized(13, sized(1, key), sized(2, `${value}`)),
      ),
      integer(14, EXTERNAL),
    ]
    this.#fields.push(sized(5, ...tensor))
    return name
  }
}

function described(name: string, type: number): Buffer {
  return Buffer.concat([sized(1, name), sized(2, sized(1, integer(1, type)))])
}

function attribute([name, value]: [string, number | number[]]): Buffer {
  const typed = (type: number, ...fields: Buffer[]): Buffer =>
    sized(5, sized(1, name), ...fields, integer(20, type))
  if (Array.isArray(value))
    return typed(ATTRIBUTE_TYPES.integers, ...value.map((each) => integer(8, each)))
  return Number.isInteger(value)
    ? typed(ATTRIBUTE_TYPES.integer, integer(3, value))
    : typed(ATTRIBUTE_TYPES.float, float(2, value))
}
