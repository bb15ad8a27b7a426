import { LogOut } from "lucide-react";
import { useT } from "../language/use-t";

/** Signing out ends the event stream with a 401, which must not redirect to the sign-in page before the form is answered. */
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
        aria-label={t("Sign out")}
        title={t("Sign out")}
        className="rounded-lg p-1.5 text-muted hover:bg-well"
      >
        <LogOut aria-hidden className="size-4" />
      </button>
    </form>
  );
}
