// A shared link ends in `#v1=` and the puzzle's JSON, zlib-compressed, in unpadded base64url.
// Links are stored outside our reach: version 1 must open in every later release. A new layout gets a new number.
import { limits, Refusal } from "./limits";

export async function toFragment(json: string): Promise<string> {
  const packed = new Blob([json]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return `#v1=${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

async function inflate(base64url: string): Promise<string> {
  const binary = atob(base64url.replaceAll("-", "+").replaceAll("_", "/"));
  const bytes = Uint8Array.from(binary, (character) => character.charCodeAt(0));
  // A short link can inflate a thousandfold, so it goes in by small pieces and the output is counted.
  const piece = 1024;
  let [read, written] = [0, 0];
  const source = new ReadableStream<BufferSource>({
    pull(stream) {
      if (read < bytes.length) stream.enqueue(bytes.subarray(read, (read += piece)));
      else stream.close();
    },
  });
  const counter = new TransformStream<string, string>({
    transform(text, stream) {
      if ((written += text.length) > limits.text) throw new Refusal("tooLarge");
      stream.enqueue(text);
    },
  });
  const reader = source
    .pipeThrough(new DecompressionStream("deflate"))
    .pipeThrough(new TextDecoderStream("utf-8", { fatal: true }))
    .pipeThrough(counter)
    .getReader();
  let json = "";
  for (let next = await reader.read(); !next.done; next = await reader.read()) json += next.value;
  return json;
}

/** The puzzle's JSON. Throws a Refusal for a link that is cut off, altered, too large or from a later release. */
export async function fromFragment(fragment: string): Promise<string> {
  if (fragment.length > limits.text) throw new Refusal("tooLarge");
  const [, version, payload = ""] = /^#v(\d+)=(.*)$/.exec(fragment) ?? [];
  if (version !== "1") throw new Refusal(Number(version) > 1 ? "newerLink" : "damagedLink");
  try {
    return await inflate(payload);
  } catch (error) {
    throw error instanceof Refusal ? error : new Refusal("damagedLink");
  }
}
