import { writeFileSync } from "node:fs";
import { findingsDocument } from "@/core/findings/catalogue/document";

writeFileSync("docs/findings.md", findingsDocument());
