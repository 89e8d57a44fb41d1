// Tells what kind of thing was pasted or dropped.

/** The share link in `text`, if that is all it holds. */
export const linkIn = (text: string) => /^\s*\S*?(#v\d+=\S*)\s*$/.exec(text.slice(0, 1e6))?.[1];

/** JSON objects and Flip games come with rules of their own. Any other text is a bare board. */
export function bringsRules(source: string | Uint8Array): boolean {
  // Dropping the zero bytes is enough to recognise UTF-16 and UTF-32.
  const head = source.slice(0, 4096);
  const text = typeof head === "string" ? head : String.fromCharCode(...head.filter((byte) => byte > 0 && byte < 128));
  return /"(board|lights|lit|edges|preset)"\s*:|^\s*(SAVEFILE|\d+(x\d+)?[a-z]?:[\da-f]+,)/im.test(text);
}

export const isImage = (file: File) => file.type.startsWith("image/") && !/portable|p[bn]m/.test(file.type);
