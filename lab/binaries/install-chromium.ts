import { ensureTestBrowser } from "./chromium";

ensureTestBrowser();
