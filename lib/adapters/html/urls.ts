const INERT = /^(?:javascript|vbscript|data|blob|about):/i;

/** `reference` made absolute, if `base` allows it. An absolute one stays as it is written. */
export function resolveUrl(reference: string, base: string | undefined): string | undefined {
  const url = reference.replace(/[\t\r\n]/g, '');
  if (INERT.test(url)) return undefined;
  if (base && !URL.canParse(url) && URL.canParse(url, base)) return new URL(url, base).href;
  return url.startsWith('//') ? `https:${url}` : url;
}
