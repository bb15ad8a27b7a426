import { copyFileSync, writeFileSync } from "node:fs";
import { findingsDocument } from "@/core/findings/catalogue/document";

writeFileSync("docs/findings.md", findingsDocument());
// Helm reads no file outside a chart, and npm packs no symbolic link.
copyFileSync("deploy/alerts.yaml", "deploy/chart/files/alerts.yaml");
