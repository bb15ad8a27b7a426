import AxeBuilder from "@axe-core/playwright";
import { expect } from "@playwright/test";
import { LANGUAGE_COOKIE } from "@/core/language/cookie";
import { App } from "@/lab/stage";
import { builtRoutes } from "@/tests/support/build";
import { serveTeam } from "@/tests/support/team";
import { fillForm, interactive, openService } from "../pages";
import { test as base, EU, US } from "./fixtures";

const test = base.extend({
  /** What the Content-Security-Policy has blocked. */
  blocked: async ({ page }, use) => {
    const blocked = [];
    await page.exposeFunction("noteBlocked", (line) => blocked.push(line));
    await page.addInitScript(() =>
      addEventListener("securitypolicyviolation", ({ effectiveDirective, blockedURI }) =>
        noteBlocked(`${location.pathname}: ${effectiveDirective} ${blockedURI}`),
      ),
    );
    await use(blocked);
  },
});

test("every page and dialog works under the Content-Security-Policy, which stops injected markup", async ({
  page,
  lab,
  server,
  blocked,
}) => {
  const app = await App.deploy(lab, { namespace: "policy", name: "cart", pods: { [EU]: 1 } });
  await fillForm(page, server, app.id, { consumers: [US] });
  await app.share({ providers: [EU], consumers: [US], gate: false });
  await openService(page, server, app.id);
  await page.getByRole("button", { name: "Sync…" }).click();
  await expect(page.getByText("Create Service")).toBeVisible();
  await expect(page.locator("body")).toHaveCSS("overflow", "hidden");
  const pages = builtRoutes(app.id).filter(({ isPage, path }) => isPage && !path.startsWith("/_"));
  for (const path of [...pages.map(({ path }) => path), `/clusters/${US}`, "/no-such-page"]) {
    // The stream opens once the page's scripts have taken it over.
    await Promise.all([page.waitForRequest("**/api/v1/events"), page.goto(`${server.origin}${path}`)]);
    await page.getByRole("button", { name: "Go to a service" }).click();
    await expect(page.getByRole("dialog").getByRole("option").first()).toBeVisible();
    await expect(page.getByText(/^(Reading|Checking)/)).toHaveCount(0);
  }
  await page.evaluate(() => document.body.insertAdjacentHTML("beforeend", '<img src="data:," onerror="alert(1)">'));
  await expect.poll(() => blocked).toEqual(["/no-such-page: script-src-attr inline"]);
});

test.describe("for a team", () => {
  test.use({ ignoreHTTPSErrors: true, labOptions: { members: [], oidc: true } });
  let team = {};
  test.beforeAll(async ({ lab }) => {
    // The console is on another site than the provider, so its cookies must survive a cross-site redirect.
    team = await serveTeam(lab, { host: "localhost" });
  });

  test("a user signs in at the provider, gets the page that they asked for, and signs out", async ({
    page,
    lab,
    blocked,
  }) => {
    await page.goto(`${team.url}/matrix?q=cart`);
    await page.getByRole("link", { name: /^Continue with/ }).click();
    await page.getByLabel("Account").fill("developer");
    await page.getByRole("button", { name: "Allow" }).click();
    await expect(page).toHaveURL(`${team.url}/matrix?q=cart`);
    await expect(page.getByRole("navigation", { name: "Main" })).toBeVisible();
    const readable = await page.evaluate(() => JSON.stringify([document.cookie, localStorage, sessionStorage]));
    expect(readable).not.toContain("fairlead_session");
    expect(await page.content()).not.toContain(lab.oidc.issued[0].id_token);

    await interactive(page);
    await page.getByRole("button", { name: "Sign out" }).click();
    await expect(page.getByText("You are signed out.")).toBeVisible();
    await page.goto(`${team.url}/matrix`);
    await expect(page.getByRole("heading", { name: "Sign in" })).toBeVisible();
    await expect(page.getByRole("status")).toHaveCount(0);
    expect(blocked).toEqual([]);
  });

  test("a long name is shown whole, and an expired session is explained in the language that the user picks", async ({
    page,
    context,
    lab,
  }) => {
    const account = "alexandra.konstantinopoulou@platform-engineering.example.com";
    lab.oidc.accounts.set(account, {});
    await page.goto(`${team.url}/matrix?q=cart`);
    await page.getByRole("link", { name: /^Continue with/ }).click();
    await page.getByLabel("Account").fill(account);
    await page.getByRole("button", { name: "Allow" }).click();
    const name = page.getByRole("banner").getByText(account);
    for (const width of [1280, 390]) {
      await page.setViewportSize({ width, height: 800 });
      await expect(name).toBeInViewport({ ratio: 1 });
      const isCut = (each) => each.scrollWidth > each.clientWidth || each.scrollHeight > each.clientHeight;
      expect(await name.evaluate(isCut)).toBe(false);
    }

    await page.goto("about:blank");
    // A browser drops the session's cookie when its time is up.
    await context.clearCookies({ name: /^fairlead_session/ });
    await page.goto(`${team.url}/matrix?q=cart`);
    await expect(page.getByRole("status")).toContainText("Your session has expired.");
    await page.getByRole("group", { name: "Language" }).locator("[lang=zh-CN]").click();
    await expect(page.getByRole("status")).toBeVisible();
    await page.getByLabel("Kubernetes 令牌").fill(lab.credentials.tokens.admin);
    await page.keyboard.press("Enter");
    await expect(page).toHaveURL(`${team.url}/matrix?q=cart`);
    await expect(page.locator("html")).toHaveAttribute("lang", "zh-CN");
  });

  for (const [colorScheme, language, label, refusal] of [
    ["light", "en", "Kubernetes token", "does not accept this token"],
    ["dark", "zh-CN", "Kubernetes 令牌", "不接受此令牌"],
  ]) {
    test(`the token form and a refusal pass axe and fit 320 px, ${colorScheme} and in ${language}`, async ({
      page,
      lab,
      blocked,
    }) => {
      const check = async () => {
        const tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"];
        expect((await new AxeBuilder({ page }).withTags(tags).analyze()).violations).toEqual([]);
        expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);
        await expect(page.locator("html")).toHaveAttribute("lang", language);
      };
      const submit = async (token) => {
        await page.getByLabel(label).fill(token);
        await page.keyboard.press("Enter");
      };
      await page.emulateMedia({ colorScheme });
      await page.setViewportSize({ width: 320, height: 800 });
      await page.context().addCookies([{ name: LANGUAGE_COOKIE, value: language, url: team.url }]);
      await page.goto(`${team.url}/clusters`);
      await submit("wrong");
      await expect(page.getByRole("alert")).toContainText(refusal);
      await check();
      await submit(lab.credentials.tokens.admin);
      await expect(page).toHaveURL(`${team.url}/clusters`);

      // An open page would be refused too, and leave for the sign-in.
      await page.goto("about:blank");
      await page.setExtraHTTPHeaders({ Authorization: "Bearer wrong" });
      await page.goto(team.url);
      await expect(page.getByRole("heading")).toContainText(refusal);
      await check();
      expect(blocked).toEqual([]);
    });
  }
});
