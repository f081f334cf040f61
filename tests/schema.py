"""The JSON Schema of the wire's types. `python -m tests.schema` writes the copy that is shipped."""

import json
from pathlib import Path

from pydantic import ConfigDict, TypeAdapter
from pydantic.json_schema import GenerateJsonSchema

from rummy13 import wire

# A validator passes any other key, which matches one of the patterns. A generator of types sees no
# other key, so that a misspelt one does not compile.
OPEN_TO_VALIDATORS_ONLY = {
    "patternProperties": {"^[a-z]": {}, "^[^a-z]": {}},
    "additionalProperties": False,
}
BIG_NUMBERS = "JavaScript loses the last digits of a whole number above 2**53."


class WithoutFieldTitles(GenerateJsonSchema):
    """A generator of TypeScript would make a type of each title."""

    def field_title_should_be_set(self, schema):
        return False

    def literal_schema(self, schema):
        """Older releases of pydantic repeat a constant as an enum."""
        found = super().literal_schema(schema)
        return {key: value for key, value in found.items() if key != "enum" or "const" not in found}


def generated():
    # A TypedDict takes its configuration from what holds it.
    config = ConfigDict(use_attribute_docstrings=True)
    whole = TypeAdapter(tuple[wire.Message, wire.Verdict, wire.Error], config=config)
    definitions = whole.json_schema(schema_generator=WithoutFieldTitles)["$defs"]
    message = definitions.pop("Message")
    for name, key in [("Action", "legal"), ("Event", "events")]:
        listed = message["properties"][key]
        definitions[name] = {"title": name, **listed["items"]}
        listed["items"] = {"$ref": f"#/$defs/{name}"}
    for shape in [message, *definitions.values()]:
        if "properties" in shape and "additionalProperties" not in shape:
            shape |= OPEN_TO_VALIDATORS_ONLY
    message["description"] += " " + BIG_NUMBERS
    return {"$schema": GenerateJsonSchema.schema_dialect, **message, "$defs": definitions}


if __name__ == "__main__":
    path = Path(wire.__file__).with_name("schema.json")
    path.write_text(json.dumps(generated(), indent=1) + "\n")
