const UTF_8 = new TextDecoder();
const BYTE_ORDERS = new Map([
  [0xff, new TextDecoder('utf-16le')],
  [0xfe, new TextDecoder('utf-16be')],
]);

/** Bytes of a format that allows only UTF-8 and UTF-16. It spares those formats the legacy decoders of `text.ts`. */
export const decodeUnicode = (bytes: Uint8Array): string => (BYTE_ORDERS.get(bytes[0]!) ?? UTF_8).decode(bytes);

/** A stored string without the zero that ends it and the padding after that. */
export const untilNul = (text: string): string => text.split('\0', 1)[0]!;
