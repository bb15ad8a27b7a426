/** The most services in one batch. It stands apart so that pages do not load the schemas for it. */
export const MAX_BATCH = 500;
