import gzip

from anaphora.network.folders import SHIPPED
from anaphora.training.names import name_table


def test_the_shipped_names_are_the_ones_that_the_script_makes(data):
    shipped = (SHIPPED.parents[2] / "grammar" / "first-names.txt.gz").read_bytes()
    made = name_table(data / "corpora" / "ssa-baby-names" / "raw-data.tar.xz")
    assert gzip.decompress(made) == gzip.decompress(shipped)
