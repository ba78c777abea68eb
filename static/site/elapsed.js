// A timer that neither a sleeping phone nor setting the clock back can slow down.

export function startTimer() {
  const [byWallClock, byPage] = [Date.now(), performance.now()];
  return () => Math.round(Math.max(Date.now() - byWallClock, performance.now() - byPage));
}
