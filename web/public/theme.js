// Runs before the first paint, so that a chosen theme never flashes the system's. It is a file
// because the content security policy refuses inline scripts.
try {
  globalThis.document.documentElement.dataset.theme =
    globalThis.localStorage.getItem("charrette.theme") ?? "system";
} catch {
  // Where storage is forbidden, the theme is the system's.
}
