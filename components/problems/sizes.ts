/** How many problems each place shows until the user asks for more. */
export const FIRST_PROBLEMS = { list: 4, panel: 20 };
const MOST_PROBLEMS = 200;

const FIRST_SERVICES = 5;
export const MOST_SERVICES = 500;

/** What a page asks for. `all` is the URL's parameter `problems`. */
export const choiceFor = (first: number, all: unknown) => ({
  limit: all ? MOST_PROBLEMS : first,
  services: FIRST_SERVICES,
});
