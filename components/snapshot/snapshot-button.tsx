import { useMutation } from "@tanstack/react-query";
import { apiFetch } from "../data/api";
import { Button } from "../ui/button";
import { Spinner } from "../ui/empty-state";

async function download(path: string): Promise<void> {
  const response = await apiFetch(path);
  const link = document.createElement("a");
  link.download = /filename="(.+)"/.exec(response.headers.get("Content-Disposition") ?? "")?.[1] ?? "fairlead.tar.gz";
  link.href = URL.createObjectURL(await response.blob());
  link.click();
  URL.revokeObjectURL(link.href);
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
