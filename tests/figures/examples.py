"""Experiments for the export tests."""

from svmviz.experiment.experiment import Experiment, Names, Source

AWKWARD = Names(
    axes=("=1+1 \"a\" 'b' $\\bad{x}$\nimport os", "<script>alert(1)</script> **Độ ẩm** -->"),
    classes=("_@SUM(A1) $x$ \\", '-2+3,"; </figure>\x00[a](b)'),
    note="A sample of <b>rows</b>\nimport os",
)


def preset(data="moons", n=40, **settings):
    return Experiment(**{**Source(data=data, n=n).load(), **settings})


def awkward():
    return preset(names=AWKWARD, source=Source(data="own"))
