// Keeps the peer libraries warm in a process of their own. It answers with a length, so they pay for no transport.
import { createInterface } from 'node:readline';

const PEERS = {
  anydoc: async (path) => (await import('@firecrawl/anydoc')).toMarkdown(path),
  async 'markitdown-ts'(path) {
    const { MarkItDown } = await import('markitdown-ts');
    return (await new MarkItDown().convert(path)).markdown;
  },
};

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  if (id === undefined) continue;
  const converting = method === 'tools/call' ? PEERS[params.name](params.arguments.uri) : Promise.resolve('');
  const reply = await converting.then(
    ({ length }) => ({ result: { length } }),
    ({ message }) => ({ error: { message } }),
  );
  console.log(JSON.stringify({ id, ...reply }));
}
