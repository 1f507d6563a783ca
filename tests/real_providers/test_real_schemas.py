"""Structured output: native on Codex and Claude, by instruction on the others."""

import json

import pytest

from model_apis import INPUT_TOKENS, Answer, Refusal

STRICT = {
    "type": "object",
    "properties": {"harbour": {"type": "string"}, "depth": {"type": "integer"}},
    "required": ["harbour", "depth"],
    "additionalProperties": False,
}
VALUE = {"harbour": "Brest", "depth": 12}
WITHOUT_SCHEMAS = ("gemini", "opencode", "pi")


def schema_sent_by_codex(request):
    return request.body["text"]["format"]["schema"]


def schema_sent_by_claude(request):
    [tool] = [tool for tool in request.body["tools"] if tool["name"] == "StructuredOutput"]
    return tool["input_schema"]


@pytest.mark.providers("codex")
def test_codex_gives_structured_output(guest, model):
    model.will(Answer(json.dumps(VALUE)))

    result = guest.prompt("Sound it.", guest.schema_flag(STRICT)).result()

    assert json.loads(result["finalText"]) == VALUE
    assert schema_sent_by_codex(model.requests[0]) == STRICT


@pytest.mark.providers("codex")
def test_codex_retries_with_a_strict_schema(guest, model):
    loose = {"type": "object", "properties": STRICT["properties"], "required": ["harbour"]}
    refusal = Refusal(
        400,
        "Invalid schema for response_format 'codex_output_schema': In context=(),"
        " 'additionalProperties' is required to be supplied and to be false.",
        "invalid_json_schema",
    )
    model.will(refusal, Answer('{"harbour":"Brest","depth":null}'))

    result = guest.prompt("Sound it.", guest.schema_flag(loose)).result()

    assert json.loads(result["finalText"]) == {"harbour": "Brest"}
    first, second = map(schema_sent_by_codex, model.requests)
    assert first == loose
    assert second["additionalProperties"] is False
    assert sorted(second["required"]) == ["depth", "harbour"]


@pytest.mark.providers("claude")
@pytest.mark.parametrize("padding", [0, 200_000], ids=["small", "200-kb"])
def test_claude_gives_structured_output(guest, model, padding):
    schema = {**STRICT, "description": "A sounding." + "~" * padding}
    model.will(Answer(tool="StructuredOutput", arguments=VALUE), Answer("Done."))

    result = guest.prompt("Sound it.", guest.schema_flag(schema)).result()

    assert result["finalText"] == '{"harbour":"Brest","depth":12}'
    assert schema_sent_by_claude(model.requests[0]) == schema


@pytest.mark.providers("claude")
@pytest.mark.parametrize(
    "draft",
    ["http://json-schema.org/draft-07/schema#", "https://json-schema.org/draft/2020-12/schema"],
    ids=["draft-07", "2020-12"],
)
def test_claude_takes_a_schema_that_names_its_draft(guest, model, draft):
    model.will(Answer(tool="StructuredOutput", arguments=VALUE), Answer("Done."))

    result = guest.prompt("Sound it.", guest.schema_flag({"$schema": draft, **STRICT})).result()

    assert json.loads(result["finalText"]) == VALUE


def fields(**properties):
    return {"type": "object", "properties": properties}


@pytest.mark.providers("claude")
@pytest.mark.parametrize(
    ("schema", "value"),
    [
        ({"type": "array", "items": {"anyOf": [{"type": "string"}, {"$ref": "#"}]}}, ["Brest", ["Cork"]]),
        ({"oneOf": [STRICT, {"type": "null"}]}, None),
        (fields(**{"home port": {"type": "string"}}), {"home port": "Brest"}),
    ],
    ids=["list", "union", "odd-name"],
)
def test_claude_gets_any_other_root_inside_an_object(guest, model, schema, value):
    model.will(Answer(tool="StructuredOutput", arguments={"value": value}), Answer("Done."))

    result = guest.prompt("Sound it.", guest.schema_flag(schema)).result()

    assert json.loads(result["finalText"]) == value
    sent = schema_sent_by_claude(model.requests[0])
    assert (sent["type"], list(sent["properties"])) == ("object", ["value"])
    assert sent.keys().isdisjoint(("anyOf", "oneOf", "allOf"))


@pytest.mark.providers("claude")
def test_claude_takes_what_its_validator_would_refuse(guest, model):
    schema = fields(
        tagged={"oneOf": [{"$ref": "#/components/sounding"}], "discriminator": {"propertyName": "harbour"}},
        position={"type": "array", "prefixItems": [{"type": "number"}, {"type": "string"}], "items": False},
        tide={"type": "string", "enum": ["ebb"], "nullable": True, "x-order": 1},
        dues={"type": "number", "multipleOf": 0.01},
        berth={"type": "string", "pattern": r"^[\w-.]+$", "if": {"minLength": 1}},
        crew={"type": "object", "unevaluatedProperties": False, "dependentRequired": {"mate": ["master"]}},
        constructor={"type": "string"},
        next={"$ref": "#"},
    ) | {"components": {"sounding": STRICT}}
    value = {"tagged": VALUE, "position": [48, "N"], "tide": None, "dues": 0.07, "berth": "a-1", "next": {"crew": {}}}
    model.will(Answer(tool="StructuredOutput", arguments=value), Answer("Done."))

    result = guest.prompt("Sound it.", guest.schema_flag(schema)).result()

    assert json.loads(result["finalText"]) == value
    sent = schema_sent_by_claude(model.requests[0])["properties"]
    assert sent["dues"]["description"] == "It must be a multiple of 0.01."


@pytest.mark.providers("claude")
def test_claude_still_checks_through_the_references_of_a_wrapped_root(guest, model):
    schema = {"type": "array", "items": {"$ref": "#/definitions/sounding"}, "definitions": {"sounding": STRICT}}
    calls = [Answer(tool="StructuredOutput", arguments={"value": [each]}) for each in ({"harbour": "Brest"}, VALUE)]
    model.will(*calls, Answer("Done."))

    result = guest.prompt("Sound it.", guest.schema_flag(schema)).result()

    assert json.loads(result["finalText"]) == [VALUE]
    assert "must have required property 'depth'" in json.dumps(model.requests[1].body)


@pytest.mark.providers("claude")
def test_claude_gets_a_schema_that_recurs_unchanged(guest, model):
    schema = fields(next={"$ref": "#"}, note={"type": "string", "nullable": True})
    model.will(Answer(tool="StructuredOutput", arguments={"next": {"note": None}}), Answer("Done."))

    result = guest.prompt("Sound it.", guest.schema_flag(schema)).result()

    assert (result["finalText"], schema_sent_by_claude(model.requests[0])) == ('{"next":{"note":null}}', schema)


@pytest.mark.providers(*WITHOUT_SCHEMAS)
def test_the_fallback_extracts_the_answer(guest, model):
    model.will(Answer(f"Here it is:\n```json\n{json.dumps(VALUE, indent=2)}\n```"))

    result = guest.prompt("Sound it.", guest.schema_flag(STRICT), "--schema-fallback").result()

    assert json.loads(result["finalText"]) == VALUE
    [request] = model.requests
    assert '"harbour"' in request.text_of("system", "user")


@pytest.mark.providers(*WITHOUT_SCHEMAS)
def test_the_fallback_repairs_an_answer(guest, model):
    model.will(Answer('{"harbour":"Brest","depth":"fathomless"}'), Answer(json.dumps(VALUE)))

    result = guest.prompt("Sound it.", guest.schema_flag(STRICT), "--schema-fallback").result()

    assert json.loads(result["finalText"]) == VALUE
    _, repair = model.requests
    assert "fathomless" in repair.said_by("user")[-1]
    assert "Sound it." in repair.text_of("user")
    assert result["usage"]["inputTokens"] == 2 * INPUT_TOKENS
