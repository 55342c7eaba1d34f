// Runs trials against a real chat server, and checks each reply against the schema that was sent: chat.mjs BASE_URL MODEL
// It shows that the server takes the requests. It says nothing of how well the model chooses.
import { text } from "node:stream/consumers";
import "./process.mjs";
import { serve } from "../tests/support/serve.mjs";

const { playTrial, trialNamed } = await import("../tests/support/trial.mjs");

const [base, model] = process.argv.slice(2);
if (!model) throw new Error("Give the server's address, such as http://127.0.0.1:8080/v1, and the model's name.");
const tally = { replies: 0, valid: 0, withLogprobs: 0 };

function fits(content, { properties }) {
  const answers = JSON.parse(content);
  const isOffered = ([name, schema]) => schema.enum?.includes(answers[name]) ?? typeof answers[name] === schema.type;
  return Object.keys(answers).length === Object.keys(properties).length && Object.entries(properties).every(isOffered);
}

const relay = await serve(async (request, response) => {
  const body = await text(request);
  const reply = await fetch(`${base}/chat/completions`, { method: "POST", headers: { "content-type": "application/json" }, body });
  const json = await reply.json();
  const { schema } = JSON.parse(body).response_format.json_schema;
  if (!schema.properties.text) {
    tally.replies++;
    tally.withLogprobs += Number(Boolean(json.choices?.[0].logprobs));
    tally.valid += Number(reply.ok && fits(json.choices[0].message.content, schema));
  }
  response.writeHead(reply.status, { "content-type": "application/json" }).end(JSON.stringify(json));
});

for (const id of ["hotel-search", "tabs-accordion", "native-confirm", "delete-account"]) {
  const env = { TEXT_MODEL_BASE_URL: relay.url, TEXT_MODEL: model };
  const { outcome, seen } = await playTrial(trialNamed(id), { decider: "chat", env, flags: ["--max-steps", "2"] });
  console.log(`${id}: ${outcome?.status}, goal ${seen.passedAt ? "reached" : "not reached"}. ${outcome?.message}`);
}
relay.close();
console.log(`${tally.valid} of ${tally.replies} replies were valid under their schema, and ${tally.withLogprobs} had logprobs`);
process.exitCode = Number(tally.replies === 0 || tally.valid < tally.replies);
