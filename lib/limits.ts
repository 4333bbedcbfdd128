const KB = 1024;
const MB = 1024 * KB;
const GB = 1024 * MB;

/** Every limit on what the product takes in. docs/security.md lists them. */
export const LIMITS = {
  /** Bytes in one input file or fetched URL. */
  fileBytes: 500 * MB,
  /** Bytes that one archive, or one file that is an archive, may unpack to. */
  unpackedBytes: 2 * GB,
  /** Bytes in one archive member that is read whole. */
  memberBytes: 500 * MB,
  /** Bytes of drawing instructions on one PDF page, counting a form each time that it is drawn. */
  pageBytes: 128 * MB,
  archiveEntries: 100_000,
  /** MIME parts in one mail, and the bytes of all their headers. */
  mailParts: 10_000,
  mailHeaderBytes: 2 * MB,
  /** Archives and mail attachments inside one another. */
  containerDepth: 4,
  /** Elements, lists, groups or JSON values inside one another. */
  nestingDepth: 256,
  /** Pixels in one picture. */
  pixels: 150_000_000,
  /** Grid positions in one table or sheet, spans and repeats included. */
  tableCells: 50_000_000,
  /** Grid positions that spans, repeats and padding may add to the cells that one table spells out. */
  impliedCells: 2_000_000,
  /** Characters of Markdown that one document may give, besides twenty for each of its bytes. */
  outputChars: 250_000_000,
  /** Requests that one server works on or holds at once. */
  pendingRequests: 256,
  /** Time that a worker may spend without finishing a part. */
  jobMs: 120_000,
  /** Time after which a tool call returns what it has, so that it ends within a client's 60 s. */
  callMs: 45_000,
  fetchMs: 30_000,
  redirects: 5,
  baselineMs: 50_000,
  /** Resident memory of one worker. */
  workerBytes: 3 * GB,
  /** Converted parts that one process keeps. */
  cacheBytes: 256 * MB,
  uploadStoreBytes: 1 * GB,
  uploadLifetimeMs: 24 * 60 * 60 * 1000,
} as const;

export type LimitName = keyof typeof LIMITS;
