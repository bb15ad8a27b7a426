import { onTestFinished, vi } from "vitest";

/** Collects what this process writes to stderr until the test ends. */
export function captureStderr(): () => string {
  const write = vi.spyOn(process.stderr, "write").mockReturnValue(true);
  onTestFinished(() => write.mockRestore());
  return () => write.mock.calls.map(([text]) => text).join("");
}
