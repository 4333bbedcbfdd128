/** Pages and embedded images as pictures. Loading this module loads the native canvas. */
import { createCanvas, ImageData, Path2D } from '@napi-rs/canvas';
import type { Picture } from '../adapter.js';
import { checkPixels, fromPixels, pngOf } from '../image/decode.js';
import type { Pixels } from '../image/pixels.js';
import { colorContext } from './content/colors.js';
import type { DrawnImage } from './content/interpreter.js';
import { asNumber, bytesOf } from './objects.js';
import { isPlainJpeg, viewOf } from './page.js';
import { core, type Pdf, prepareDecoders } from './pdfjs.js';

// pdf.js draws with the globals of a browser.
for (const [name, value] of Object.entries({ ImageData, Path2D })) {
  if (!(name in globalThis)) Object.assign(globalThis, { [name]: value });
}

/** Draws a page at `scale` pixels to the point. */
export async function drawPage({ display }: Pdf, index: number, scale: number): Promise<Pixels> {
  prepareDecoders();
  const page = await display.getPage(index + 1);
  const viewport = page.getViewport({ scale });
  const canvas = createCanvas(Math.max(1, Math.round(viewport.width)), Math.max(1, Math.round(viewport.height)));
  await page.render({ canvas, viewport }).promise;
  page.cleanup();
  return {
    width: canvas.width,
    height: canvas.height,
    data: canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height).data,
  };
}

export async function pagePicture(pdf: Pdf, index: number, maxSide: number): Promise<Picture> {
  const { width, height } = viewOf(await pdf.document.getPage(index));
  return pngOf(fromPixels(await drawPage(pdf, index, maxSide / Math.max(width, height)), 4).removeAlpha());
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
  if (stream instanceof core.JpegStream && isPlainJpeg(image)) {
    return { bytes: bytesOf(stream.stream), mimeType: 'image/jpeg' };
  }
  prepareDecoders();
  stream.reset();
  if (dict.get('IM', 'ImageMask')) return pngOf(fromPixels(await stencilPixels(image), 4));
  const decoder = await core.PDFImage.buildImage({ image: stream, res: resources, ...colorContext(pdf) });
  return pngOf(fromPixels(await decoder.createImageData(true, false), 4));
}
