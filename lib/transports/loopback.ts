const LOOPBACK = /^(?:localhost|127(?:\.\d{1,3}){3}|::1|\[::1\])$/i;

export const isLoopback = (host: string) => LOOPBACK.test(host);

/** Whether an Origin, or `http://` and a Host header, names this machine. */
export function isLocalOrigin(origin: string): boolean {
  if (!URL.canParse(origin)) return false;
  const { protocol, hostname, username } = new URL(origin);
  return /^https?:$/.test(protocol) && !username && isLoopback(hostname);
}
