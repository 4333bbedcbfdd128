const BYTE_ORDERS = new Map([
  [0xff, 'utf-16le'],
  [0xfe, 'utf-16be'],
]);

/** Bytes of a format that allows only UTF-8 and UTF-16. It spares those formats the legacy decoders of `text.ts`. */
export const decodeUnicode = (bytes: Uint8Array): string => new TextDecoder(BYTE_ORDERS.get(bytes[0]!)).decode(bytes);
