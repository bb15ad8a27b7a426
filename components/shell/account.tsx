import { LogOut } from "lucide-react";
import { useT } from "../language/use-t";

/** A sign-out ends the event stream, whose 401 would lead to the sign-in page before the form has its answer. */
const leave = () => delete document.body.dataset.signedIn;

export function Account({ name }: { name: string }) {
  const t = useT();
  return (
    <form
      method="post"
      action="/auth/sign-out"
      onSubmit={leave}
      className="flex min-w-0 items-center gap-1 border-l border-line pl-3"
    >
      <span className="max-w-24 truncate sm:max-w-48" title={name}>
        {name}
      </span>
      <button
        type="submit"
        aria-label={t`Sign out`}
        title={t`Sign out`}
        className="rounded-lg p-1.5 text-muted hover:bg-well"
      >
        <LogOut aria-hidden className="size-4" />
      </button>
    </form>
  );
}
