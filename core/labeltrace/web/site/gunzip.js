// A site's files are compressed by the build, so that no host has to.

/** @param {ArrayBuffer} compressed */
export function gunzip(compressed) {
  // Not through a Blob, which WebKit cannot read in a sandbox's worker.
  const stream = new Response(compressed).body?.pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).arrayBuffer();
}
