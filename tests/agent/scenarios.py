"""An agent that drives `mutiny mcp` with the protocol's own client, on the project `puppet`.

Usage: scenarios.py SCENARIO ROOT SERVER_COMMAND...
"""

import asyncio
import os
import shutil
import sys
from pathlib import Path

import jsonschema
from mcp import Client, StdioServerParameters

ROOT = Path(sys.argv[2])
PROJECT = ROOT / "project"
HOLD = ROOT / "outside/hold"
RESULTS = PROJECT / ".godot/mutiny/results.jsonl"
SUMS = {"paths": ["src/sums.gd"], "operators": ["comparison", "arithmetic"]}
WITH_TURNSTILE = {"paths": ["src"], "operators": "comparison,arithmetic,constant", "jobs": 2}


class Agent:
    def __init__(self, client, tools):
        self.client = client
        self.tools = {tool.name: tool for tool in tools}

    async def call(self, tool, progress=None, **arguments):
        result = await self.client.call_tool(tool, arguments, progress_callback=progress)
        assert not result.is_error and result.content[0].text, result
        return result.structured_content

    async def fails(self, tool, kind, words, **arguments):
        result = await self.client.call_tool(tool, arguments)
        assert result.is_error, result
        jsonschema.validate(result.structured_content, self.tools[tool].output_schema)
        error = result.structured_content["error"]
        assert error["kind"] == kind and words in error["message"], error

    async def start_held_run(self):
        """Returns once the three mutants of sums.gd are judged, with the turnstile's still going."""
        HOLD.touch()
        is_held = asyncio.Event()

        async def watch(progress, _total, _message):
            if progress >= 3:
                is_held.set()

        run = asyncio.create_task(self.call("run_mutations", watch, **WITH_TURNSTILE))
        await asyncio.wait([run, asyncio.create_task(is_held.wait())], return_when=asyncio.FIRST_COMPLETED)
        assert not run.done(), run.result()
        return run


def statuses(mutants):
    return [mutant["status"] for mutant in mutants]


def edit(old, new):
    return {"file": "res://src/sums.gd", "old_text": old, "new_text": new}


async def whole_loop(agent):
    readers = {name for name, tool in agent.tools.items() if tool.annotations.read_only_hint}
    assert readers == {"show_results", "show_survivors", "show_mutant", "prioritize_survivors", "mutation_score"}
    assert set(agent.tools) - readers == {"run_mutations", "rerun_mutants", "try_mutants", "clean_cache"}
    assert (await agent.call("mutation_score"))["score"] is None

    steps = []

    async def watch(progress, total, _message):
        steps.append((progress, total))

    with open(PROJECT / "src/sums.gd", "a") as script:
        script.write("\n\nstatic func gap(a: int, b: int) -> int:\n\treturn a - b\n")
    run = await agent.call("run_mutations", watch, **SUMS)
    assert (run["score"], run["survivors"]["total"], run["no_coverage"]["total"]) == (25, 2, 1), run
    assert steps[-1] == (4, 4) and all(a[0] < b[0] for a, b in zip(steps, steps[1:])), steps

    first = (await agent.call("show_results", limit=3))["mutants"]
    rest = (await agent.call("show_results", offset=first["next_offset"]))["mutants"]
    assert statuses(first["items"] + rest["items"]) == ["Killed", "Survived", "Survived", "NoCoverage"]
    assert rest["next_offset"] is None
    assert (await agent.call("show_survivors", path="res://src"))["no_coverage"] == run["no_coverage"]

    groups = (await agent.call("prioritize_survivors"))["groups"]["items"]
    group = next(group for group in groups if group["function"] == "is_over")
    assert group["reasons"]
    card = await agent.call("show_mutant", id=group["ids"][0])
    assert "+\treturn value >= limit" in card["diff"] and card["explanation"]["gap"], card
    assert card["reaching_tests"] == ["test/test_puppet.gd: test_limits"], card

    header = card["test_skeleton"]["function"].splitlines()[0]
    with open(PROJECT / "test/test_puppet.gd", "a") as tests:
        tests.write(f"\n\n{header}\n\tassert(not Sums.is_over(1, 1))\n")
    rerun = await agent.call("rerun_mutants", ids=[card["id"]])
    assert statuses(rerun["mutants"]["items"]) == ["Killed"], rerun
    assert (await agent.call("mutation_score"))["score"] == 50
    for status in ["Survived", "NoCoverage"]:
        assert statuses((await agent.call("rerun_mutants", status=status))["mutants"]["items"]) == [status]

    assert str(RESULTS) in (await agent.call("clean_cache"))["removed"]
    assert (await agent.call("mutation_score"))["score"] is None


async def bad_arguments(agent):
    keepsake = ROOT / "outside/.godot/mutiny/results.jsonl"
    keepsake.parent.mkdir(parents=True)
    keepsake.touch()
    needed = {"show_mutant": {"id": "a"}, "try_mutants": {"edits": [edit("a + b", "a")]}}
    for tool in agent.tools:
        elsewhere = {"project_path": str(ROOT / "outside"), **needed.get(tool, {})}
        await agent.fails(tool, "bad_argument", "not a Godot project", **elsewhere)
    assert os.listdir(keepsake.parent) == [keepsake.name]

    await agent.fails("run_mutations", "bad_argument", "does not exist", paths=["src/nope.gd"])
    await agent.fails("run_mutations", "bad_argument", "outside the project", paths=["../outside"])
    await agent.fails("run_mutations", "bad_argument", "expected a sequence", paths="src")
    await agent.fails("run_mutations", "bad_argument", "unknown field `command`", command="true")
    await agent.fails("show_mutant", "bad_argument", "`nope`", id="nope")
    await agent.fails("show_results", "bad_argument", "`limit`", limit=1000)
    await agent.fails("run_mutations", "setup", "framework is missing", runner="gut")
    (PROJECT / "test/test_puppet.gd").write_text("func test_it():\n\tassert(false)\n")
    await agent.fails("run_mutations", "no_test_passes", "test", **SUMS)


async def busy(agent):
    other = ROOT / "outside/other"
    shutil.copytree(PROJECT, other, ignore=shutil.ignore_patterns("mutiny"))
    run = await agent.start_held_run()
    for tool in ["run_mutations", "rerun_mutants", "clean_cache"]:
        await agent.fails(tool, "busy", "this project")
    score = await agent.call("mutation_score")
    assert (score["score"], score["counts"]["Pending"]) == (None, 1), score
    assert (await agent.call("run_mutations", project_path=str(other), **SUMS))["total"] == 3
    assert not run.done()
    HOLD.unlink()
    assert (await run)["score"] == 50


async def cancelling(agent):
    run = await agent.start_held_run()
    run.cancel()
    await asyncio.wait([run])
    # The turnstile is still held, so the project is free only if the run has ended.
    tried = await agent.call("try_mutants", edits=[edit("a + b", "a")])
    assert statuses(tried["mutants"]) == ["Killed"], tried
    score = await agent.call("mutation_score")
    assert (score["score"], score["detected"], score["undetected"]) == (None, 1, 2), score

    totals = set()

    async def watch(_progress, total, _message):
        totals.add(total)

    HOLD.unlink()
    assert (await agent.call("run_mutations", watch, **WITH_TURNSTILE))["score"] == 50
    assert totals - {None} == {1}, totals


async def own_edits(agent):
    await agent.call("run_mutations", **SUMS)
    before = RESULTS.read_bytes(), (PROJECT / "src/sums.gd").read_bytes()
    edits = [
        edit("\treturn value < limit", "\tif limit == 0:\n\t\treturn false\n\treturn value < limit"),
        edit("return a + b", "var sum := a + b\n\treturn sum + 1"),
        edit("a + b", "a + no_such_name"),
        edit("func is_over", "func is_above"),
        {"file": "src/turnstile.gd", "old_text": "return true", "new_text": "return not false"},
    ]
    mutants = (await agent.call("try_mutants", edits=edits))["mutants"]
    assert statuses(mutants) == ["Survived", "Killed", "CompileError", "Killed", "Survived"], mutants
    assert "test_total" in mutants[1]["killed_by"] and "no_such_name" in mutants[2]["reason"], mutants

    await agent.fails("try_mutants", "bad_argument", "ambiguous", edits=[edit("return value", "return -value")])
    await agent.fails("try_mutants", "bad_argument", "edit-2", edits=[edit("a + b", "a"), edit("a * b", "a")])
    assert (RESULTS.read_bytes(), (PROJECT / "src/sums.gd").read_bytes()) == before


async def main():
    server = StdioServerParameters(command=sys.argv[3], args=sys.argv[4:], env=dict(os.environ))
    async with Client(server) as client:
        await globals()[sys.argv[1]](Agent(client, (await client.list_tools()).tools))


asyncio.run(main())
