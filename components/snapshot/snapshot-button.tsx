import { useMutation } from "@tanstack/react-query";
import { apiFetch } from "../data/api";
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
  const { mutate, isPending, error } = useMutation({ mutationFn: () => download(path) });
  return (
    <>
      {error && (
        <span role="alert" className="max-w-sm text-bad">
          {error.message}
        </span>
      )}
      <Button disabled={isPending} onClick={() => mutate()} title="What a diagnosis needs, and no secret">
        {isPending ? (
          <>
            <Spinner />
            Reading the clusters
          </>
        ) : (
          "Save snapshot"
        )}
      </Button>
    </>
  );
}
