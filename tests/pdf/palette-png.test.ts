import { createCanvas, loadImage } from '@napi-rs/canvas'
import { expect, test } from 'vitest'
import { palettePng } from '../../core/convert/palette-png.ts'

async function roundTrip(width, height, colours, colourAt) {
  const rgba = new Uint8ClampedArray(width * height * 4)
  for (let at = 0; at < width * height; at++)
    rgba.set([...colourAt(at % width, Math.floor(at / width)), 255], at * 4)
  const png = palettePng(rgba, { width, height }, colours)
  expect(palettePng(rgba, { width, height }, colours)).toEqual(png)

  const pen = createCanvas(width, height).getContext('2d')
  pen.drawImage(await loadImage(png), 0, 0)
  const { data } = pen.getImageData(0, 0, width, height)
  return data.reduce((most, value, at) => Math.max(most, Math.abs(value - rgba[at])), 0)
}

test.each([
  ['blank paper', () => [255, 255, 255]],
  ['black on white', (x, y) => Array(3).fill((x + y) % 3 === 0 ? 0 : 255)],
])('%s comes back exactly', async (_, colourAt) => {
  expect(await roundTrip(7, 5, 16, colourAt)).toBe(0)
})

test('a shaded picture stays close, and one red dot in it stays red', async () => {
  const colourAt = (x, y) => (x === 7 && y === 9 ? [220, 20, 20] : Array(3).fill(x % 256))
  expect(await roundTrip(513, 300, 64, colourAt)).toBeLessThanOrEqual(8)
})
