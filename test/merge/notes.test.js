// Notes in the forms that people type: paragraphs, and lists under them.
import { disputes, merges } from "./support.js";

const STEPS = "- [ ] Fix login / ¶ /   Steps: / ¶ /   - open Safari";

disputes(
  "a deleted task comes back with all that is under its paragraph",
  "delete",
  `${STEPS} /   - [ ] Add test /   - [ ] Patch it / - [ ] Ship`,
  "- [ ] Ship",
  `${STEPS} /   - [x] Add test /   - [ ] Patch it / - [ ] Ship`,
);

const ASKED = "- [ ] Fix login / ¶ /   Fails on Safari. /   - Question: Drop Safari?";

merges(
  "an answer that is a paragraph stays below a question that is under another",
  ASKED,
  `${ASKED} / ¶ /   Answer: No`,
  `${ASKED} /   - Tried a polyfill`,
  `${ASKED} /   - Tried a polyfill / ¶ /   Answer: No`,
);

disputes(
  "a paragraph that both sides added, one of them in place of another, is not doubled",
  "text",
  "- [ ] B / ¶ /   Old idea.",
  "- [ ] B / ¶ /   See the spec.",
  "- [ ] B / ¶ /   Old idea. / ¶ /   See the spec.",
  ["- [ ] B / ¶ /   See the spec.", "- [ ] B / ¶ /   Old idea. / ¶ /   See the spec."],
);

disputes(
  "a note that one side deleted is not taken from a task that may be a new one",
  "field",
  "- [ ] Deploy /   - Question: Ship it? / - [ ] A",
  "- [ ] A / - [ ] Review /   - Question: Ship it?",
  "- [ ] Deploy / - [ ] A",
  ["- [ ] A / - [ ] Review /   - Question: Ship it?", "- [ ] A / - [ ] Deploy"],
);

disputes(
  "a task that was overwritten keeps its question in its half of the conflict",
  "field",
  "- [ ] A /   - [ ] Deploy /     - Question: Ship it?",
  "- [ ] A /   - [ ] Buy chairs",
  "- [ ] A /   - [ ] Deploy /     - Question: Ship it? /     - Answer: Yes",
);

disputes(
  "a note in a subtask's place is not that subtask",
  "delete",
  "- [ ] A /   - [ ] Deploy /     - Question: Ship it?",
  "- [ ] A /   - needs review",
  "- [ ] A /   - [ ] Deploy /     - Question: Ship it? /     - Answer: Yes",
  [
    "- [ ] A /   - needs review",
    "- [ ] A /   - needs review /   - [ ] Deploy /     - Question: Ship it? /     - Answer: Yes",
  ],
);

disputes(
  "a note under a subtask does not pass to a task that overwrote its parent",
  "field",
  "- [ ] Fix login /   - [ ] Write tests",
  "- [ ] Order chairs",
  "- [ ] Fix login /   - [ ] Write tests /     - Use the mock",
);

const TWO_ANSWERS =
  "  - Question: Who? /   - Answer: Ann / ¶ /   Blocked on CI / ¶ /   - Question: And the docs? / ¶ /   Answer: Ann";

merges(
  "one side's two answers with the same words both stay",
  "- [ ] A /   - needs review",
  `- [ ] A /   - needs review / ${TWO_ANSWERS}`,
  "- [ ] A /   - needs review again",
  `- [ ] A /   - needs review again / ${TWO_ANSWERS}`,
);

disputes(
  "a deleted task comes back with a subtask whose words the deleter has under another",
  "delete",
  "- [ ] Login /   - [ ] Review / - [ ] Billing",
  "- [ ] Billing /   - [x] Review",
  "- [x] Login /   - [x] Review / - [ ] Billing",
);
