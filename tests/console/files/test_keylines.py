import tomllib

import tomli_w
from hypothesis import given
from hypothesis import strategies as st

from vitals_console.files.key_lines import key_lines

AWKWARD = '''\
a = """
b = 1 \\""" ""
""""  # [c]
"d.\\u0065" . f = [1.5, 1979-05-27 07:32:00,
  { g = '#]' },  # ,
]
[[h]]
[[h]]
[[h.i]]
[h.i.j]
k = true
'''


def test_strings_comments_and_arrays_of_tables():
    tomllib.loads(AWKWARD)
    lines = key_lines(AWKWARD)
    assert ("b",) not in lines
    assert (lines["d.e", "f", 1], lines["d.e", "f", 2, "g"]) == (4, 5)
    assert (lines["h", 0], lines["h", 1], lines["h", 1, "i", 0, "j", "k"]) == (7, 8, 11)


def keys_of(value, key=()):
    yield key
    if isinstance(value, dict | list):
        for part, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from keys_of(item, (*key, part))


TEXT = st.text("ab\"'\\#[]{}=,. \n", max_size=6)
VALUES = st.recursive(
    TEXT | st.integers() | st.floats() | st.datetimes(),
    lambda inner: st.lists(inner) | st.dictionaries(TEXT, inner),
    max_leaves=12,
)


@given(st.dictionaries(TEXT, VALUES), st.booleans())
def test_every_key_is_found_and_no_other(data, multiline):
    text = tomli_w.dumps(data, multiline_strings=multiline)
    assert {(), *key_lines(text)} == set(keys_of(data))
