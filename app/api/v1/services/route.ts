import { Problem } from "@/server/problem";
import { respond } from "../respond";

export const dynamic = "force-dynamic";

export const GET = () =>
  respond((console) => {
    const services = console.services();
    const { problem, loading } = console.status();
    // An empty list would say that there are none.
    if (problem && services.length === 0) throw new Problem(problem.message, { nextStep: problem.nextStep });
    return { services, loading, stale: problem !== undefined };
  });
