import { MatrixPage } from "@/components/matrix/matrix-page";
import { runtime } from "@/server/console/runtime";

export const metadata = { title: "Matrix" };

export default function Page() {
  return <MatrixPage initial={runtime().console?.services()} />;
}
