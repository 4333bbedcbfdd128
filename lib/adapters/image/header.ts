import { limitError } from '../../document/diagnostics.js';
import { LIMITS } from '../../limits.js';

export function checkPixels(width: number, height: number): void {
  if (width * height <= LIMITS.pixels) return;
  throw limitError('pixels', `A picture of ${width} by ${height} pixels`, 'Scale it down first.');
}
