import pytest
from hypothesis import given
from hypothesis import strategies as st

from eq_negotiator.negotiation.reading.floor import is_readable


@pytest.mark.parametrize(
    "text",
    [
        "",
        "👍🙏❤️",
        "1500",
        "ok",
        "no can do",
        "cant pay til nxt wk m8",
        "aint got nuffin bruv",
        "José García López",
        "This is Nguyen Van Minh",
        "I can pay Friday. Gracias!",
        r"¯\_(ツ)_/¯",
        "ＳＴＯＰ",
        "k wil snd d mny 2moro thx",
        "wat u wan me 2 do, no mny til nxt wk lor",
        "Aiyo cannot lah, paiseh, next month then pay can anot",
        "u wan kopi or teh",
        "ok\nWysłane z mojego telefonu",
        "Ok lor. Wah so ex sia",
        "ok\n\nEnviado desde mi iPhone",
        "yes Enviado desde mi iPhone",
        "Friday works\nEnvoyé de mon iPad",
        "I can do 50\nVon meinem Samsung Galaxy Smartphone gesendet",
        "ok\nObtener Outlook para Android",
        "ok\n从我的iPhone发送",
    ],
)
def test_english_is_readable(text):
    assert is_readable(text)


@pytest.mark.parametrize(
    "text",
    [
        "no puedo pagar",
        "NO TENGO DINERO",
        "no puedo pagar\nEnviado desde mi iPhone",
        "Sina pesa za kulipa deni hili mwezi huu",
        "je ne peux pas payer",
        "Ich kann nicht zahlen",
        "não posso pagar",
        "nie mam pieniędzy",
        "我没有钱",
        "Я не могу платить",
        "मेरे पास पैसे नहीं हैं",
        "Thanks for the message, I saw it today. Esa deuda no es mía.",
    ],
)
def test_other_languages_are_not(text):
    assert not is_readable(text)


@given(st.text())
def test_surrounding_space_changes_nothing(text):
    assert is_readable(f" {text}\n") == is_readable(text)
