export const isEventStream = ({ pathname }: URL) => /^\/api\/v1\/events\/?$/.test(pathname);

/** The web server sets this request header once it counts the stream and watches its credential. No client can set it. */
export const WATCHED_STREAM_HEADER = "x-fairlead-watched-stream";
