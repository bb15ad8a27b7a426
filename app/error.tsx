"use client";

import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";

export default function PageError() {
  return (
    <EmptyState title="This page could not be shown" action={<Button onClick={() => location.reload()}>Reload</Button>}>
      The terminal in which Fairlead runs may say why.
    </EmptyState>
  );
}
