import { type Canvas, createCanvas, type Image, ImageData } from '@napi-rs/canvas';
import type { Picture } from '../adapter.js';

/** A decoded picture. */
export type Raster = Canvas | Image;

export function canvasOf({
  width,
  height,
  data,
}: {
  width: number;
  height: number;
  data: Uint8Array | Uint8ClampedArray;
}): Canvas {
  const canvas = createCanvas(width, height);
  const rgba = new Uint8ClampedArray(data.buffer, data.byteOffset, 4 * width * height);
  canvas.getContext('2d').putImageData(new ImageData(rgba, width, height), 0, 0);
  return canvas;
}

/** A copy on white paper, scaled and turned clockwise. The paper grows to hold its corners. */
export function redraw(source: Raster, scale: number, degrees = 0): Canvas {
  const radians = (degrees * Math.PI) / 180;
  const [cos, sin] = [Math.abs(Math.cos(radians)), Math.abs(Math.sin(radians))];
  const [width, height] = [source.width * scale, source.height * scale];
  const side = (length: number) => Math.max(1, Math.round(length));
  const canvas = createCanvas(side(width * cos + height * sin), side(width * sin + height * cos));
  const pen = canvas.getContext('2d');
  pen.fillStyle = 'white';
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.translate(canvas.width / 2, canvas.height / 2);
  pen.rotate(radians);
  // Cubic sampling keeps enlarged type sharp, but only the medium quality averages when it shrinks.
  pen.imageSmoothingQuality = scale > 1 ? 'high' : 'medium';
  pen.drawImage(source, -width / 2, -height / 2, width, height);
  return canvas;
}

export const pngOf = (canvas: Canvas): Picture => ({ bytes: canvas.toBuffer('image/png'), mimeType: 'image/png' });
