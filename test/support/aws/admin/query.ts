const tags = (fields) =>
  Object.entries(fields)
    .map(([name, value]) => `<${name}>${value}</${name}>`)
    .join('');

export const members = (list) => list.map((fields) => tags({ member: tags(fields) })).join('');

/** A stand-in for a service that takes a form and answers in XML. `respond` gets the form's fields. */
export const xml = (respond) => ({
  requestHandler: {
    async handle({ body }) {
      const input = Object.fromEntries(new URLSearchParams(body));
      const { Error: error, ...result } = respond(input);
      const content = error
        ? { ErrorResponse: tags({ Error: tags(error) }) }
        : { [`${input.Action}Response`]: tags({ [`${input.Action}Result`]: tags(result) }) };
      const headers = { 'content-type': 'text/xml' };
      return { response: { statusCode: error ? 400 : 200, headers, body: tags(content) } };
    },
  },
});
