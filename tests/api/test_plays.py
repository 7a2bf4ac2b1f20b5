import pytest

import paipu


@pytest.mark.parametrize(
    ("ask", "cards"),
    [
        (paipu.readings, ["3 3 ?"]),
        (paipu.legal_plays, ["3 ?"]),
        (paipu.legal_plays, [["4", "?"], "3"]),
        (paipu.legal_plays, ["4 4", "3 ?"]),
    ],
)
def test_a_forgotten_card_is_refused_as_it_may_be_any(ask, cards):
    with pytest.raises(paipu.PaipuError, match=r"\?"):
        ask(*cards)
