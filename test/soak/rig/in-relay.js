// Loaded into the relay's process: it tells its memory when asked, and does not outlive the test.
process.on('message', () => {
  globalThis.gc?.();
  process.send?.({ ...process.memoryUsage(), peakRss: process.resourceUsage().maxRSS * 1024 });
});
process.on('disconnect', () => process.exit());
