/** Pages and embedded images as pictures. Loading this module loads the native canvas. */
import { type Canvas, createCanvas, ImageData, Path2D } from '@napi-rs/canvas';
import type { Picture } from '../adapter.js';
import { checkPixels } from '../image/header.js';
import { canvasOf, pngOf } from '../image/raster.js';
import { colorContext } from './content/colors.js';
import type { DrawnImage } from './content/interpreter.js';
import type { Pixels } from './core-types.js';
import { asNumber, bytesOf } from './objects.js';
import { isPlainJpeg, viewOf } from './page.js';
import { core, type Pdf, prepareDecoders } from './pdfjs.js';

// pdf.js draws with the globals of a browser.
for (const [name, value] of Object.entries({ ImageData, Path2D }))
  if (!(name in globalThis)) Object.assign(globalThis, { [name]: value });

/** Draws a page at `scale` pixels to the point. */
export async function drawPage({ display }: Pdf, index: number, scale: number): Promise<Canvas> {
  prepareDecoders();
  const page = await display.getPage(index + 1);
  const viewport = page.getViewport({ scale });
  const canvas = createCanvas(Math.max(1, Math.round(viewport.width)), Math.max(1, Math.round(viewport.height)));
  await page.render({ canvas, viewport }).promise;
  page.cleanup();
  return canvas;
}

export async function pagePicture(pdf: Pdf, index: number, maxSide: number): Promise<Picture> {
  const { width, height } = viewOf(await pdf.document.getPage(index));
  return pngOf(await drawPage(pdf, index, maxSide / Math.max(width, height)));
}

/** A stencil as black on white. Its clear bits are the ones that are painted. */
async function stencilPixels({ stream }: DrawnImage): Promise<Pixels> {
  const { width = 1, height = 1, data: bits } = await core.PDFImage.createMask({ image: stream });
  const data = new Uint8ClampedArray(4 * width * height).fill(255);
  const rowBytes = Math.ceil(width / 8);
  for (let y = 0, at = 0; y < height; y++) {
    for (let x = 0; x < width; x++, at += 4) {
      if (!((bits?.[y * rowBytes + (x >> 3)] ?? 0) & (0x80 >> (x & 7)))) data.fill(0, at, at + 3);
    }
  }
  return { width, height, data };
}

export async function imagePicture(pdf: Pdf, image: DrawnImage): Promise<Picture> {
  const { stream, resources } = image;
  const { dict } = stream;
  checkPixels(asNumber(dict.get('W', 'Width')) ?? 0, asNumber(dict.get('H', 'Height')) ?? 0);
  if (stream instanceof core.JpegStream && isPlainJpeg(image))
    return { bytes: bytesOf(stream.stream), mimeType: 'image/jpeg' };
  prepareDecoders();
  stream.reset();
  if (dict.get('IM', 'ImageMask')) return pngOf(canvasOf(await stencilPixels(image)));
  const decoder = await core.PDFImage.buildImage({ image: stream, res: resources, ...colorContext(pdf) });
  return pngOf(canvasOf(await decoder.createImageData(true, false)));
}
