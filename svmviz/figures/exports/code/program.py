"""A whole program. Each task supplies its own cells."""

from svmviz.experiment.snapshot import Snapshot
from svmviz.experiment.training import Outcome
from svmviz.figures.exports.code import two_class
from svmviz.figures.exports.code.cells import Cell, with_imports
from svmviz.figures.exports.code.shared import Library
from svmviz.figures.exports.framing import settings_line
from svmviz.text import tr

_PACKAGES = {"sklearn": "scikit-learn"}


def program(snapshot: Snapshot, outcome: Outcome, library: Library) -> list[Cell]:
    cells = two_class.cells(snapshot, outcome, library)
    modules = {line.split()[1].partition(".")[0] for cell in cells for line in cell.imports}
    packages = " ".join(sorted(_PACKAGES.get(module, module) for module in modules))
    needs = tr("It needs: pip install {packages}", packages=packages)
    notes = [settings_line(snapshot.experiment), needs]
    return with_imports(tr("An SVM from the svmviz board"), notes, cells)
