"""The messages that the other tests take are those of every command."""

from support.contract import MESSAGES, SCHEMAS

ADVICE = "add them to tests/support/real_messages.py"


def test_every_command_has_run(real):
    commands = {schema["x-command"] for schema in SCHEMAS.values() if "x-command" in schema}

    assert [name for name in commands if not any(f"{line} ".startswith(f"{name} ") for line in real.commands)] == [], (
        ADVICE
    )


def test_every_output_has_a_real_message(real):
    outputs = {name for name in MESSAGES if name.startswith(("results/", "events/", "storage/", "stream/output"))}

    assert outputs - {name for name, _ in real.messages} == {"results/markers"}, ADVICE


def test_a_result_of_null_and_an_absent_one_are_among_them(real):
    results = [message.get("result", "absent") for name, message in real.messages if name == "results/workflow-result"]

    assert None in results and "absent" in results
