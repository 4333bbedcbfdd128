/** The MOONBITMARK_MCP_* variables. They bind the servers only. */
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { inputError } from '../document/diagnostics.js';
import { LIMITS } from '../limits.js';
import type { MessageCap } from '../rpc/dispatcher.js';

export interface Settings {
  /** Empty where the default applies. */
  roots: string[];
  allowHttp: boolean;
  allowPrivateUrls: boolean;
  enableOcr: boolean;
  maxOutputChars: number;
  maxUploadBytes: number;
  httpAllowNonlocal: boolean;
  uploadDir: string;
}

export const variable = (name: string) => `MOONBITMARK_MCP_${name}`;

const DEFAULT_UPLOAD_BYTES = 64 * 1024 * 1024;
const DEFAULT_OUTPUT_CHARS = 2_000_000;
/** Base64 with escaped line breaks, and room for the rest of a message. */
const BASE64_GROWTH = 1.5;
/** Numbers and commas. A large array takes too much memory to parse, so only small uploads get this room. */
const ARRAY_GROWTH = 4;
const ENVELOPE_BYTES = 1024 * 1024;

/** Reads each variable when it is asked for, so that a bad one fails tool calls and not the server's start. */
export class Environment {
  constructor(
    readonly env: NodeJS.ProcessEnv,
    readonly extraRoots: string[] = [],
  ) {}

  settings(): Settings {
    const roots = this.#text('ALLOWED_ROOTS')?.split(new RegExp(`[;\\n${delimiter}]`)) ?? [];
    return {
      roots: [...this.extraRoots, ...roots].map((root) => root.trim()).filter(Boolean),
      allowHttp: this.flag('ALLOW_HTTP', false),
      allowPrivateUrls: this.flag('ALLOW_PRIVATE_URLS', false),
      enableOcr: this.flag('ENABLE_OCR', true),
      maxOutputChars: this.#count('MAX_OUTPUT_CHARS', DEFAULT_OUTPUT_CHARS),
      maxUploadBytes: this.#count('MAX_UPLOAD_BYTES', DEFAULT_UPLOAD_BYTES),
      httpAllowNonlocal: this.flag('HTTP_ALLOW_NONLOCAL', false),
      uploadDir: this.uploadDir(),
    };
  }

  uploadDir(): string {
    return this.#text('UPLOAD_DIR') ?? join(homedir(), '.cache', 'moonbitmark', 'uploads');
  }

  messageCap(): MessageCap {
    const given = Number(this.#text('MAX_UPLOAD_BYTES'));
    const upload = given > 0 ? given : DEFAULT_UPLOAD_BYTES;
    const content = Math.max(upload * BASE64_GROWTH, Math.min(upload * ARRAY_GROWTH, DEFAULT_UPLOAD_BYTES));
    const hint = `Send data_base64 rather than data_bytes, raise ${variable('MAX_UPLOAD_BYTES')}, or give a path.`;
    return { bytes: Math.min(LIMITS.fileBytes, Math.ceil(content) + ENVELOPE_BYTES), hint };
  }

  flag(name: string, fallback: boolean): boolean {
    const value = this.#text(name);
    if (value === undefined) return fallback;
    if (/^(?:1|true|yes|on)$/i.test(value)) return true;
    if (/^(?:0|false|no|off)$/i.test(value)) return false;
    throw badValue(name, value, '1, true, yes, on, 0, false, no or off');
  }

  #count(name: string, fallback: number): number {
    const value = this.#text(name);
    if (value === undefined) return fallback;
    if (/^\d+$/.test(value) && Number(value) > 0) return Number(value);
    throw badValue(name, value, 'a whole number above 0');
  }

  #text(name: string): string | undefined {
    return this.env[variable(name)]?.trim() || undefined;
  }
}

const badValue = (name: string, value: string, valid: string) =>
  inputError(
    'bad_setting',
    `${variable(name)} has the bad value ${JSON.stringify(value)}.`,
    `Set it to ${valid}, or unset it, and restart the server.`,
  );
