import { beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { followEvents } from "./follow-events";

beforeEach(() => vi.useFakeTimers({ now: 0 }));

function follow() {
  const sources = [];
  vi.stubGlobal("document", new EventTarget());
  vi.stubGlobal(
    "EventSource",
    class {
      close = vi.fn();
      constructor() {
        sources.push(this);
      }
    },
  );
  const listener = { onMessage: vi.fn(), onPaused: vi.fn(), onLost: vi.fn() };
  const stop = followEvents(listener);
  onTestFinished(() => {
    stop();
    vi.useRealTimers().unstubAllGlobals();
  });
  return { ...listener, sources, beat: () => sources.at(-1).onmessage({ data: "{}" }) };
}

test("heartbeats keep a stream, and 30 s without one lose it and open another", () => {
  const { onLost, onMessage, sources, beat } = follow();
  for (let beats = 0; beats < 10; beats++) {
    vi.advanceTimersByTime(9000);
    beat();
  }
  vi.advanceTimersByTime(29_000);
  expect([onLost.mock.calls, sources.length]).toEqual([[], 1]);
  vi.advanceTimersByTime(1000);
  expect([onLost.mock.calls, sources.length]).toEqual([[[90_000, false]], 2]);
  expect(sources[0].close).toHaveBeenCalled();
  vi.advanceTimersByTime(10_000);
  expect(sources).toHaveLength(3);
  beat();
  expect(onMessage).toHaveBeenLastCalledWith({}, true);
});

test("a hidden tab is not lost, unless it gets no answer when it comes back", () => {
  const { onLost, onPaused } = follow();
  const hide = (hidden) => Object.assign(document, { hidden }).dispatchEvent(new Event("visibilitychange"));
  hide(true);
  vi.advanceTimersByTime(600_000);
  hide(false);
  vi.advanceTimersByTime(1000);
  expect([onPaused.mock.calls, onLost.mock.calls]).toEqual([[[0]], []]);
  vi.advanceTimersByTime(1000);
  expect(onLost).toHaveBeenCalledWith(0, false);
});
