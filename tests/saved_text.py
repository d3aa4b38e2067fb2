"""A loaded model prints what the saved one did, but for the labels that the file leaves out."""

import re


def assert_prints_as(loaded, text):
    for found, expected in zip(str(loaded).split("\n"), text.split("\n"), strict=True):
        if withheld := re.match(r"(@attribute .*?)\?\d", found):
            assert expected.startswith(withheld[1].rstrip("'"))
        else:
            assert found == expected
