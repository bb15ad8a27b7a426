import { writeFileSync } from "node:fs";
import { findingsDocument } from "@/core/diagnosis/catalogue/document";

writeFileSync("docs/findings.md", findingsDocument());
