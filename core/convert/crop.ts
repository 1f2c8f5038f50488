import type { Crop } from './conversion.ts'
import { palettePng } from './palette-png.ts'

/** 288 to the inch is sharp on a dense screen, at the size of the text around it. */
const PIXELS_A_POINT = 4
const WIDEST = 1600
const TALLEST = 2400
/** In points. A box is tight around its ink, and smoothed edges reach a little further. */
const MARGIN = 0.75
/** Enough for smooth type, at a fifth of the bytes. */
const COLOURS = 16
/** A crop taller than a few lines may be a photograph, whose shading needs more. */
const PICTURE = { height: 400, colours: 64 }

export interface Pixels {
  left: number
  top: number
  width: number
  height: number
  /** The page at the same scale. */
  whole: { width: number; height: number }
}

/** The part of a page's picture that a crop shows. */
export function pixelsOf({ box: [x0, y0, x1, y1], size }: Crop): Pixels {
  const width = (x1 - x0) * size.width + 2 * MARGIN
  const height = (y1 - y0) * size.height + 2 * MARGIN
  const scale = Math.min(PIXELS_A_POINT, WIDEST / width, TALLEST / height)
  return {
    left: Math.floor((x0 * size.width - MARGIN) * scale),
    top: Math.floor((y0 * size.height - MARGIN) * scale),
    width: Math.ceil(width * scale),
    height: Math.ceil(height * scale),
    whole: { width: Math.round(size.width * scale), height: Math.round(size.height * scale) },
  }
}

export function encodeCrop(rgba: Uint8ClampedArray, pixels: Pixels): Uint8Array {
  return palettePng(rgba, pixels, pixels.height > PICTURE.height ? PICTURE.colours : COLOURS)
}
