/** Whether a console's history has begun. Its strip is empty before that, and has no count during a gap. */
export const isRecording = async (server) =>
  typeof (await (await server.get("/history")).json()).strip?.at(-1)?.services === "number";
