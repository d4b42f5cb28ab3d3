import doctest
import inspect
import re

import pytest

import tilepath


@pytest.mark.parametrize("page", ["docs/python.md", "bindings/python/README.md"])
def test_each_example_runs(page, root, tmp_path, monkeypatch):
    (tmp_path / "maps").symlink_to(root / "maps")
    (tmp_path / "scenes").symlink_to(root / "scenes")
    monkeypatch.chdir(tmp_path)
    text = (root / page).read_text()
    examples = list(re.finditer(r"^```python\n(.*?)^```", text, re.DOTALL | re.MULTILINE))
    assert examples
    for example in examples:
        padding = "\n" * text.count("\n", 0, example.start(1))
        exec(compile(padding + example[1], page, "exec"), {"__name__": "__main__"})


def test_the_packages_own_example_runs():
    failed, attempted = doctest.testmod(tilepath)
    assert (failed, attempted > 0) == (0, True)


@pytest.mark.parametrize("module", [tilepath, tilepath.rule, tilepath.graph])
def test_all_that_is_public_has_a_docstring(module):
    things = {name: getattr(module, name) for name in module.__all__}
    things = {
        name: thing for name, thing in things.items() if inspect.isclass(thing) or inspect.isfunction(thing)
    }
    for owner, thing in list(things.items()):
        for name, member in inspect.getmembers(thing) if inspect.isclass(thing) else ():
            if (
                not name.startswith("_")
                and name != "args"
                and (callable(member) or isinstance(member, property) or inspect.isgetsetdescriptor(member))
            ):
                things[f"{owner}.{name}"] = member
    assert [name for name, thing in things.items() if not inspect.getdoc(thing)] == []
