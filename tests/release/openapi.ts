import { isDeepStrictEqual } from "node:util";

/** Clients switch on the values of these fields, so a new value would break them. */
const HEALTH_ENUM = /\.(health|state)$/;

/** Every parameter and field of a document by its path, as `GET /services 200 .services[].name`. */
function fieldsOf(document) {
  const fields = new Map();
  const alternatives = ({ $ref, anyOf, oneOf, ...schema }) =>
    $ref
      ? alternatives(document.components.schemas[$ref.split("/").at(-1)])
      : ((anyOf ?? oneOf)?.flatMap(alternatives) ?? [schema]);
  function visit(path, schemas, traits) {
    const shapes = schemas.flatMap(alternatives);
    const valuesOf = (shape) => shape.enum ?? ("const" in shape ? [shape.const] : []);
    const types = [...new Set(shapes.flatMap(({ type = "any" }) => type))].sort();
    const { default: preset, minimum = -Infinity, maximum = Infinity } = shapes[0];
    fields.set(path, { ...traits, types, values: shapes.flatMap(valuesOf), preset, minimum, maximum });
    const objects = shapes.filter(({ properties }) => properties);
    for (const name of new Set(objects.flatMap(({ properties }) => Object.keys(properties))))
      visit(
        `${path}.${name}`,
        objects.flatMap(({ properties }) => properties[name] ?? []),
        { required: objects.every(({ required }) => required?.includes(name)) },
      );
    for (const [key, mark] of Object.entries({ items: "[]", additionalProperties: "{}" })) {
      const inner = shapes.flatMap((shape) => shape[key] || []);
      if (inner.length > 0) visit(path + mark, inner, {});
    }
  }
  for (const [path, methods] of Object.entries(document.paths))
    for (const [method, { operationId, parameters, responses }] of Object.entries(methods)) {
      const route = `${method.toUpperCase()} ${document.servers[0].url}${path}`;
      visit(`${route} as ${operationId}`, [{}], {});
      for (const { name, in: place, required, schema } of parameters)
        visit(`${route} ${place}.${name}`, [schema], { parameterOf: route, required });
      for (const [status, { content }] of Object.entries(responses))
        for (const [type, { schema = {} }] of Object.entries(content))
          visit(`${route} ${status} ${type} `, [schema], {});
    }
  return fields;
}

function breaksOf(path, before, after) {
  if (!after) return ["is gone"];
  const lost = before.values.filter((value) => !after.values.includes(value));
  const gained = after.values.filter((value) => !before.values.includes(value));
  return [
    !isDeepStrictEqual(before.types, after.types) &&
      `was ${before.types.join(" or ")}, and is ${after.types.join(" or ")}`,
    lost.length > 0 && `lost ${lost}`,
    HEALTH_ENUM.test(path) && gained.length > 0 && `gained ${gained}`,
    ...(before.parameterOf
      ? [
          !before.required && after.required && "became required",
          before.preset !== after.preset && "has another default",
          (after.minimum > before.minimum || after.maximum < before.maximum) && "accepts less",
        ]
      : [before.required && !after.required && "became optional"]),
  ].filter(Boolean);
}

/** The changes that would break a client of the released document. */
export function breakingChanges(released, current) {
  const [before, after] = [fieldsOf(released), fieldsOf(current)];
  const routes = [...before.keys()].map((path) => path.split(" ", 2).join(" "));
  return [
    ...[...before].flatMap(([path, field]) => breaksOf(path, field, after.get(path)).map((why) => `${path} ${why}`)),
    ...[...after]
      .filter(([path, { required, parameterOf }]) => required && routes.includes(parameterOf) && !before.has(path))
      .map(([path]) => `${path} is new and required`),
  ];
}
