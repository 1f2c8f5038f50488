import { createRequire } from 'node:module'
import { crc32, deflateSync } from 'node:zlib'

const { default: upng } = createRequire(import.meta.url)('@pdf-lib/upng') as {
  default: {
    quantize(
      rgba: ArrayBuffer,
      colours: number,
    ): { inds: Uint8Array; plte: { est: { rgba: number } }[] }
  }
}

const SIGNATURE = Buffer.from('\x89PNG\r\n\x1a\n', 'latin1')
const INDEXED_COLOUR = 3
const OPAQUE = 0xff000000 | 0
const WHITE = 0xffffffff | 0
/** Paper and ink stay exactly as they are, at the start of every palette. */
const PURE = [WHITE, OPAQUE]
const SHADES = 2 ** 18
const SPREAD_SAMPLES = 10_000

/** Colours that agree in the first six bits of red, green and blue are one shade. */
function shadeOf(pixel: number): number {
  return ((pixel >> 2) & 0x3f) | ((pixel >> 4) & 0xfc0) | ((pixel >> 6) & 0x3f000)
}

/**
 * An opaque picture as a PNG of at most `colours` colours. They are chosen from each shade once, so
 * that a thin line keeps its own, and from an even sample, so that wide areas get the finest steps.
 */
export function palettePng(
  rgba: Uint8ClampedArray,
  { width, height }: { width: number; height: number },
  colours: number,
): Uint8Array {
  const pixels = new Int32Array(rgba.buffer, rgba.byteOffset, width * height)
  const { palette, indexOfShade } = choosePalette(pixels, colours)

  // Each row opens with its filter, which is none, and white is already in place.
  const rows = new Uint8Array((width + 1) * height)
  for (let row = 0, at = 0; row < height; row++) {
    for (const end = at + width; at < end; at++)
      if (pixels[at] !== WHITE) rows[at + row + 1] = indexOfShade[shadeOf(pixels[at]!)]!
  }

  const header = Buffer.alloc(13)
  header.writeUInt32BE(width, 0)
  header.writeUInt32BE(height, 4)
  header.set([8, INDEXED_COLOUR], 8)
  return Buffer.concat([
    SIGNATURE,
    chunk('IHDR', header),
    chunk('PLTE', Buffer.from(palette.flatMap((colour) => [colour, colour >> 8, colour >> 16]))),
    chunk('IDAT', deflateSync(rows)),
    chunk('IEND', Buffer.alloc(0)),
  ])
}

function choosePalette(
  pixels: Int32Array,
  colours: number,
): { palette: number[]; indexOfShade: Uint8Array } {
  const isMet = new Uint8Array(SHADES)
  for (const colour of PURE) isMet[shadeOf(colour)] = 1
  const samples: number[] = []
  for (let at = 0; at < pixels.length; at++) {
    const pixel = pixels[at]!
    if (pixel === WHITE || isMet[shadeOf(pixel)] === 1) continue
    samples.push(pixel | OPAQUE)
    isMet[shadeOf(pixel)] = 1
  }
  const shades = [...samples]
  const stride = Math.ceil(pixels.length / SPREAD_SAMPLES)
  for (let at = 0; at < pixels.length; at += stride)
    if (!PURE.includes(pixels[at]!)) samples.push(pixels[at]! | OPAQUE)

  const { inds, plte } = upng.quantize(Uint32Array.from(samples).buffer, colours - PURE.length)
  const indexOfShade = new Uint8Array(SHADES)
  PURE.forEach((colour, at) => (indexOfShade[shadeOf(colour)] = at))
  shades.forEach((colour, at) => (indexOfShade[shadeOf(colour)] = PURE.length + inds[at]!))
  return { palette: [...PURE, ...plte.map(({ est }) => est.rgba)], indexOfShade }
}

function chunk(type: string, data: Buffer): Buffer {
  const bytes = Buffer.alloc(data.length + 12)
  bytes.writeUInt32BE(data.length)
  bytes.write(type, 4)
  bytes.set(data, 8)
  bytes.writeUInt32BE(crc32(bytes.subarray(4, -4)), bytes.length - 4)
  return bytes
}
