/** The WebAssembly module in base64, written by scripts/lib/javascript.sh. */
declare const binary: string;
export default binary;
