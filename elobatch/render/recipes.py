"""How each table was read, as a file of recipes. An open question stands in it as a comment."""

from collections.abc import Iterator
from pathlib import Path

from elobatch.engine.pipeline import Run
from elobatch.model.problems.messages import answers_in_words, describe
from elobatch.render.output import replacing
from elobatch.render.terminal import wrapped


def write_recipes(path: Path, run: Run) -> bool:
    """Write the recipes of a run's tables. Return False, having written nothing, if it met no table."""
    if not run.table_reports:
        return False
    with replacing(path, run.words) as draft:
        draft.write_text("\n\n".join(_paragraphs(run)) + "\n", encoding="utf-8")
    return True


def _paragraphs(run: Run) -> Iterator[str]:
    """Yield the open questions and then the entries, since the first entry that fits a table wins."""
    yield f"# {run.words('question.saved')}"
    for problem in (each for each in run.problems if each.answers):
        lines = [*wrapped([describe(problem, run.words)]), *answers_in_words(problem, run.words, indent="")]
        yield "\n".join(f"# {line}".rstrip() for line in lines)
    yield from dict.fromkeys(each.recipe.as_toml() for each in run.table_reports if each.recipe)
