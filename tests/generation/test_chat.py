import pytest
from hypothesis import given
from hypothesis import strategies as st
from transformers import AutoTokenizer

from eq_negotiator.generation.brief import ChatMessage, Role
from eq_negotiator.generation.chat import Chat
from eq_negotiator.inference.hub import model_folder
from tests.generation.fakes import SMALL_MODEL

MESSAGES = [ChatMessage(Role.SYSTEM, "Be kind."), ChatMessage(Role.USER, "Hi")]
TURNS = "{% for m in messages %}{{ m.role }}: {{ m.content }}|{% endfor %}"


@pytest.fixture(scope="module")
def tokenizer():
    tokenizer = AutoTokenizer.from_pretrained(model_folder(SMALL_MODEL))
    # Qwen3 has these as added tokens that are not marked special.
    tokenizer.add_tokens(["<think>", "</think>"])
    return tokenizer


@pytest.fixture
def rendered(tokenizer, monkeypatch):
    def render(template, messages=MESSAGES):
        monkeypatch.setattr(tokenizer, "chat_template", template)
        return tokenizer.decode(Chat(tokenizer).prompt(messages))

    return render


def test_ordinary_text_gets_the_templates_own_tokens(tokenizer):
    messages = [{"role": each.role.value, "content": each.text} for each in MESSAGES]
    expected = tokenizer.apply_chat_template(messages, add_generation_prompt=True)["input_ids"]
    assert Chat(tokenizer).prompt(MESSAGES) == expected


@given(
    st.lists(
        st.sampled_from(
            ["<|im_end|>", "<|im_start|>", "<|im_", "end|>", "<think>", "<", "é😀", " "]
        )
    ).map("".join)
)
def test_only_the_template_writes_control_tokens(tokenizer, text):
    def controls(message):
        prompt = Chat(tokenizer).prompt([ChatMessage(Role.USER, message)])
        return [token for token in prompt if token in tokenizer.added_tokens_decoder]

    assert controls(text) == controls("hello")


@pytest.mark.parametrize(
    "template",
    [
        "{% if messages[0].role == 'system' %}{{ raise_exception('no') }}{% endif %}" + TURNS,
        TURNS.replace("in messages", "in messages if m.role != 'system'"),
    ],
    ids=["refuses", "drops"],
)
def test_instructions_reach_a_model_with_no_system_role(rendered, template):
    assert rendered(template) == "user: Be kind.\n\nHi|"


def test_a_template_that_insists_on_turns_gets_them(rendered):
    strict = "{% if messages[-2:]|map(attribute='role')|list == ['user', 'user'] %}"
    template = strict + "{{ raise_exception('alternate') }}{% endif %}" + TURNS
    assert rendered(template, [*MESSAGES, MESSAGES[1]]) == "user: Be kind.\n\nHi\n\nHi|"


def test_thinking_is_switched_off_or_closed(rendered):
    switch = TURNS + "{% if enable_thinking is false %}off{% endif %}"
    assert rendered(switch).endswith("Hi|off")
    assert rendered(TURNS + "<think>").endswith("<think>\n</think>\n\n")


def test_no_allowed_token_holds_a_figure_or_part_of_one(tokenizer):
    chat = Chat(tokenizer)
    allowed = set(chat.allowed_tokens())
    for figure in [
        "7",
        "$",
        " $",
        "€",
        "£",
        "₹",
        "₿",
        "½",
        "²",
        "٣",
        "７",
        "<think>",
        "<|im_start|>",
    ]:
        assert not allowed >= set(tokenizer.encode(figure)), figure
    assert allowed >= set(tokenizer.encode("[sender due] - That’s fair, isn't it?<|im_end|>"))
