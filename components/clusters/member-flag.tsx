import { useT } from "../language/use-t";
import { CodeBlock } from "../ui/code-block";

export function MemberFlag({ flag }: { flag: string }) {
  const t = useT();
  return (
    <div className="flex flex-col gap-1.5">
      <p className="text-[13px] text-muted">
        {t("The chosen context is used until Fairlead stops. To keep it, start with:")}
      </p>
      <CodeBlock code={flag} label={t("Copy the flag")} />
    </div>
  );
}
