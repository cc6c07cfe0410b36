import re

import pytest

from gamenight_server.api.styles import outside, unnested, within


@pytest.mark.parametrize(
    ("nested", "flat"),
    [
        ("a{top:0; b{top:1px} left:0}", "a{top:0} :is(a) b{top:1px} a{left:0}"),
        ("a, b{&.c, > d{top:0}}", ":is(a, b).c, :is(a, b) > d{top:0}"),
        ("a{.b &{top:0} :not(&){top:0}}", ".b :is(a){top:0} :not(:is(a)){top:0}"),
        ("a{b:hover{c{top:0}}}", ":is(:is(a) b:hover) c{top:0}"),
        ('a{[title="&, "]{content:"}"}}', ':is(a) [title="&, "]{content:"}"}'),
        ("a{@media print{top:0; b{top:0}}}", "@media print{a{top:0} :is(a) b{top:0}}"),
        ("@layer base{a{b{top:0 !important}}}", "@layer base{:is(a) b{top:0 !important}}"),
        ("@keyframes k{from{top:0}}", "@keyframes k{from{top:0}}"),
        ("a{oops; top:0} /* why */", "a{top:0}"),
    ],
)
def test_nested_rules_are_spelt_out(nested, flat):
    assert re.sub(r"\s*([{}])\s*", r"\1", unnested(nested)) == flat.replace("} ", "}")


@pytest.mark.parametrize(
    ("scope", "sheet", "selectors"),
    [
        (within("#a"), "h1, :root > b { top: 0 }", ":where(#a) h1, :where(#a) > b {"),
        (within("#a"), "@media print { :scope { top: 0 } }", "\n:where(#a) {"),
        (within("#a"), "p { b { top: 0 } }", ":is(:where(#a) p) b {"),
        (outside("#a"), "p::after { top: 0 }", "p:where(:not(#a *))::after {"),
    ],
)
def test_a_sheet_is_kept_to_its_part_of_the_page(scope, sheet, selectors):
    assert selectors in unnested(sheet, scope)
