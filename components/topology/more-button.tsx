import { useT } from "../language/use-t";

/** Ends a list of which `count` items are not shown yet. */
export function MoreButton({ count, onClick }: { count: number; onClick(): void }) {
  const t = useT();
  if (count <= 0) return null;
  return (
    <button type="button" onClick={onClick} className="ml-5 min-h-6 text-[13px] text-link hover:underline">
      {t("{count} more", { count })}
    </button>
  );
}
