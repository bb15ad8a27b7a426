import { MatrixPage } from "@/components/matrix/matrix-page";
import { msg } from "@/core/language/text";
import { runtime } from "@/server/console/runtime";
import { titled, worded } from "../language";

export const generateMetadata = titled(msg`Matrix`);

export default async function Page() {
  return <MatrixPage initial={await worded(runtime().console?.services())} />;
}
