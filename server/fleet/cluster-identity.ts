import { statusOf } from "../expected-error";
import type { ApiClient } from "../kube/client";
import { objectPath } from "../kube/paths";

/** Which cluster answers a client. Karmada knows each by the UID of its `kube-system`, as `spec.id` of the Cluster. */
export class ClusterIdentity {
  private reading?: Promise<string | undefined>;

  constructor(private readonly client: ApiClient) {}

  /** Undefined where we may not read it. */
  uid(): Promise<string | undefined> {
    this.reading ??= this.client
      .request<{ metadata?: { uid?: string } }>("GET", objectPath("Namespace", undefined, "kube-system"), {
        timeoutMs: 10_000,
      })
      .then(
        ({ metadata }) => metadata?.uid,
        (error) => {
          if (statusOf(error) === 403) return undefined;
          this.forget();
          throw error;
        },
      );
    return this.reading;
  }

  forget(): void {
    this.reading = undefined;
  }
}
