import { LinkButton } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";

export default function NotFound() {
  return <EmptyState title="There is no such page" action={<LinkButton href="/">All services</LinkButton>} />;
}
