const count = (source, pattern) => source.match(pattern)?.length ?? 0;

/** Judges one uvu file by its source, its output and whether it exited with 0. A broken run counts as a failure. */
export function judge(source, output, exitedCleanly) {
  const figure = (name) => Number(new RegExp(`^ +${name}: +(\\d+)`, 'm').exec(output)?.[1] ?? 0);
  const [total, passed, skipped] = ['Total', 'Passed', 'Skipped'].map(figure);
  const problem = [
    [/^\s*\w+\.only\(/m.test(source), 'it has a test marked only'],
    [count(source, /^\w+\.run\(\);$/gm) < Math.max(1, count(source, /= suite\(/g)), 'a suite is never run'],
    [total === 0, 'no test ran'],
    [passed !== total || /^ +FAIL /m.test(output), 'a test or hook failed'],
    [skipped > 0, 'a test was skipped'],
    [!exitedCleanly, 'it did not exit cleanly'],
  ].find(([applies]) => applies)?.[1];
  return { passed, failed: problem ? Math.max(1, total - passed) : 0, problem };
}
