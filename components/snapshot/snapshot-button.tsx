import { useMutation } from "@tanstack/react-query";
import { apiFetch, failureIn } from "../data/api";
import { useT } from "../language/use-t";
import { Button } from "../ui/button";
import { saveFile } from "../ui/download";
import { Spinner } from "../ui/empty-state";

async function download(path: string): Promise<void> {
  const response = await apiFetch(path);
  saveFile(
    /filename="(.+)"/.exec(response.headers.get("Content-Disposition") ?? "")?.[1] ?? "fairlead.tar.gz",
    await response.blob(),
  );
}

export function SnapshotButton({ path }: { path: string }) {
  const t = useT();
  const { mutate, isPending, error } = useMutation({ mutationFn: () => download(path) });
  return (
    <>
      {error && (
        <span role="alert" className="max-w-sm text-bad">
          {t.of(failureIn(error).message)}
        </span>
      )}
      <Button
        disabled={isPending}
        onClick={() => mutate()}
        title={t("Saves the objects that a diagnosis needs, and no Secrets")}
      >
        {isPending ? (
          <>
            <Spinner />
            {t("Reading the clusters")}
          </>
        ) : (
          t("Save snapshot")
        )}
      </Button>
    </>
  );
}
