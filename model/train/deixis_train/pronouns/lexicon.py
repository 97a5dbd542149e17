"""Cuts Lefff down to the part that a model folder carries."""

import gzip
from collections import defaultdict
from datetime import date
from pathlib import Path

_NOTICE = """\
# From Lefff 3.4, the Lexique des formes fléchies du français, by Benoît Sagot and others.
# Under the Lesser General Public License For Linguistic Resources (LGPL-LR), with no warranty.
# Changed on {today}: forms are in lower case, lemmas are left out, and so are the forms
# that are not common nouns and do not occur in the training text.
"""


def extract(lefff: Path, seen: set[str]) -> str:
    """All common nouns stay, since any may be an antecedent."""
    readings = defaultdict(set)
    with gzip.open(lefff, "rt", encoding="utf-8") as lines:
        for line in lines:
            form, category, _, code = line.rstrip("\n").split("\t")
            if category.isalpha() and " " not in form and not form.startswith(("#", "_")):
                readings[form.lower()].add(f"{category}:{code}")
    return _NOTICE.format(today=date.today()) + "".join(
        f"{form}\t{' '.join(sorted(own))}\n"
        for form, own in sorted(readings.items())
        if form in seen or any(reading.startswith("nc:") for reading in own)
    )
