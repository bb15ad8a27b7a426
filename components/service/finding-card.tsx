import clsx from "clsx";
import type { ReactNode } from "react";
import type { FindingView } from "@/core/api/types";
import { msg, type Text, type Worded } from "@/core/language/text";
import { describeEvidence } from "@/core/report/markdown";
import { useUrlState } from "../data/use-url-state";
import { useT } from "../language/use-t";
import { AsOf } from "../ui/as-of";
import { Badge } from "../ui/badge";
import { CodeBlock } from "../ui/code-block";
import { Prose } from "../ui/prose";
import { BORDER, STATE_OF_SEVERITY } from "../ui/tone";

function whyMinor({ converging, coveredByFairlead, rootCause, severity }: Worded<FindingView>): Text | undefined {
  if (converging) return msg("Converging");
  if (coveredByFairlead) return msg("Covered by Fairlead");
  return !rootCause ? msg("Caused by another finding") : severity === "info" ? msg("Note") : undefined;
}

function YamlLinks({ finding: { objects } }: { finding: Worded<FindingView> }) {
  const t = useT();
  const [, open] = useUrlState("object");
  if (objects.length === 0) return null;
  return (
    <ul className="flex flex-wrap gap-x-4 text-[13px]">
      {objects.map(({ key, kind, name }) => (
        <li key={key}>
          <button type="button" onClick={() => open(key)} className="min-h-6 text-left text-link hover:underline">
            {t("YAML of {kind} {name}", { kind, name })}
          </button>
        </li>
      ))}
    </ul>
  );
}

/** The fix comes before the evidence, so that its button is in view on a small screen. */
function Explanation({
  finding,
  action,
  children,
}: {
  finding: Worded<FindingView>;
  action?: ReactNode;
  children?: ReactNode;
}) {
  const t = useT();
  return (
    <div className="mt-2 flex flex-col gap-2">
      <p className="text-[13px]">
        <span className="font-semibold">{t("Fix.")}</span> <Prose text={finding.fix} />
      </p>
      {action && <div>{action}</div>}
      {children}
      <YamlLinks finding={finding} />
      {finding.quote && (
        <blockquote className="border-l-2 border-edge pl-2.5 font-mono text-xs/5">{finding.quote}</blockquote>
      )}
      <p className="text-[13px] text-muted">
        <Prose text={finding.why} />
      </p>
      <p className="text-[13px]">
        <span className="font-semibold">{t("Evidence.")}</span> {t.of(describeEvidence(finding))}
      </p>
      <CodeBlock code={finding.command} />
    </div>
  );
}

/** A root cause is shown in full unless `brief` is set. The details of notes and of mere consequences are folded. */
export function FindingCard({
  finding,
  action,
  brief,
  children,
}: {
  finding: Worded<FindingView>;
  action?: ReactNode;
  brief?: boolean;
  /** Stands below the fix. */
  children?: ReactNode;
}) {
  const t = useT();
  const minor = whyMinor(finding);
  return (
    <article
      aria-label={finding.title}
      className={clsx(
        "rounded-xl border p-3 wrap-anywhere",
        minor ? "border-line" : BORDER[STATE_OF_SEVERITY[finding.severity]],
      )}
    >
      <p className="flex flex-wrap items-center gap-x-2">
        <span className="font-semibold">{finding.title}</span>
        <code className="text-xs text-muted">{finding.code}</code>
        {minor && <Badge>{t.of(minor)}</Badge>}
        <AsOf time={finding.asOf} />
      </p>
      <p className="mt-1">{finding.summary}</p>
      {brief && !minor && action && <div className="mt-2">{action}</div>}
      {minor || brief ? (
        <details className="mt-1">
          <summary className="text-[13px] text-link">{t("Evidence and fix")}</summary>
          <Explanation finding={finding}>{children}</Explanation>
        </details>
      ) : (
        <Explanation finding={finding} action={action}>
          {children}
        </Explanation>
      )}
    </article>
  );
}

export const findingKey = ({ code, hop, cluster, evidence }: Worded<FindingView>) =>
  `${code} ${hop} ${cluster} ${evidence.name} ${evidence.field}`;
