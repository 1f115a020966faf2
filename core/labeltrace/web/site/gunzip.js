// A site's files are compressed by the build, so that no host has to.

/** @param {ArrayBuffer} compressed */
export function gunzip(compressed) {
  const stream = new Blob([compressed]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).arrayBuffer();
}
