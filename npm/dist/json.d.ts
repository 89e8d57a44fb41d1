/** The text that the C API gets for an argument: a string as it is, and anything else as JSON. */
export declare function toText(value: unknown): string;
