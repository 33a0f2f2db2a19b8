// xz-decompress asks for Node's "stream/web". The build gives it this instead.

export const { ReadableStream } = self;
