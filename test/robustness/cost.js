/** What `work` gives, with the CPU time that it took in this process. Unlike the clock, that hardly depends on load. */
export async function withCost(work) {
  const before = process.cpuUsage();
  const value = await work();
  const { user, system } = process.cpuUsage(before);
  return { value, ms: Math.round((user + system) / 1000) };
}
