import clsx from "clsx";
import Link from "next/link";
import { type ServiceId, servicePath } from "@/core/fleet/service-id";

export function pathForConsumer(id: ServiceId, consumer: string): string {
  const path = servicePath(id);
  return `${path}${path.includes("?") ? "&" : "?"}consumer=${encodeURIComponent(consumer)}`;
}

export function ServiceLink({ id, consumer, className }: { id: ServiceId; consumer?: string; className?: string }) {
  return (
    <Link
      href={consumer ? pathForConsumer(id, consumer) : servicePath(id)}
      prefetch={false}
      className={clsx("inline-block min-h-6 py-0.5 wrap-anywhere hover:underline", className)}
    >
      <span className="text-muted">{id.namespace} / </span>
      <span className="font-semibold">{id.name}</span>
    </Link>
  );
}
