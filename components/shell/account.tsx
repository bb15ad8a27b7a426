import { LogOut } from "lucide-react";
import { Fragment } from "react";
import { useT } from "../language/use-t";

/** Signing out ends the event stream with a 401, which must not redirect to the sign-in page before the form is answered. */
const leave = () => delete document.body.dataset.signedIn;

/** A long name goes on to further lines, and breaks between its parts where it can. */
const Breakable = ({ name }: { name: string }) =>
  [...name.matchAll(/.[^:@#.]*[:#.]?/gs)].map(({ 0: part, index }) => (
    <Fragment key={index}>
      {part}
      <wbr />
    </Fragment>
  ));

export function Account({ name }: { name: string }) {
  const t = useT();
  return (
    <form
      method="post"
      action="/auth/sign-out"
      onSubmit={leave}
      className="flex min-w-0 items-center justify-between gap-1 border-line max-md:order-4 max-md:w-full max-md:border-t max-md:py-0.5 md:max-w-fit md:grow md:basis-52 md:border-l md:pl-3"
    >
      <span className="text-xs wrap-anywhere md:max-w-72">
        <Breakable name={name} />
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
