import re

import pytest

from tests.support import ROOT

LAYERS = ["rules", "readers", "roster", "period", "report", "club", "cli"]


def imports(folder):
    source = "\n".join(
        path.read_text(encoding="utf-8") for path in (ROOT / "elobatch" / folder).rglob("*.py")
    )
    return set(re.findall(r"^\s*(?:from|import) (?:elobatch\.)?(\w+)", source, re.M))


@pytest.mark.parametrize("layer", LAYERS[:-1])
def test_data_goes_one_way(layer):
    assert imports(layer) & set(LAYERS[LAYERS.index(layer) + 1 :]) == set()


def test_the_rules_are_pure():
    assert imports("rules") <= {
        "rules",
        "columns",
        "days",
        "numpy",
        "dataclasses",
        "datetime",
        "enum",
        "typing",
    }


def test_the_report_computes_no_rating():
    source = "\n".join(path.read_text(encoding="utf-8") for path in (ROOT / "elobatch/report").rglob("*.py"))
    assert set(re.findall(r"elobatch\.rules\W+(\w+)", source)) == {"codes", "editions"}
