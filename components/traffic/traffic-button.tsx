import { useLive } from "../data/live-provider";
import { useT } from "../language/use-t";
import { Button } from "../ui/button";
import { Guarded } from "../ui/guarded";

interface Props {
  label?: string;
  primary?: boolean;
  onClick(): void;
}

/** Absent where nothing can be written. Where tests are turned off, it is locked and says why. */
export function TrafficButton({ label, primary, onClick }: Props) {
  const t = useT();
  const { status } = useLive();
  if (status.readOnly || status.problem) return null;
  const words = label ?? t("Test traffic…");
  return (
    <Guarded denied={status.probesRefused} label={words}>
      <Button primary={primary} className="max-w-full" onClick={onClick}>
        <span className="truncate">{words}</span>
      </Button>
    </Guarded>
  );
}
