from j48py import Attribute, Instances
from j48py.filters import Remove


def test_strings_that_the_first_rows_lacked_pass_through():
    def table(*notes):
        attributes = [Attribute("id"), Attribute("note", "string", notes), Attribute("y")]
        return Instances(attributes, [[7, index, index] for index in range(len(notes))])

    remove = Remove.from_options("-R 1")
    remove.apply(table("old"))
    assert [str(row) for row in remove.apply(table("new", "old"))] == ["new,0", "old,1"]
