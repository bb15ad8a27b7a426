export const isoTime = (time: number | undefined) => (time === undefined ? undefined : new Date(time).toISOString());
