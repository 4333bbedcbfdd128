export { Converter } from './engine/converter.js';
export { ConversionError } from './document/diagnostics.js';
