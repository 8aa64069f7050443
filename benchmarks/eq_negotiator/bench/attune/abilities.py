"""The rows of an AttuneBench-style card."""

from functools import partial

from eq_negotiator.bench.attune import measures
from eq_negotiator.bench.attune.measures import Measure

_detail = partial(Measure, by_case=True)
_ability = partial(_detail, is_ability=True)

_EMOTION, _BEHAVIOUR, _PREFERENCE = "Tracking emotion", "Judging behaviour", "Predicting preference"
_WHOLE, _DRAFTS, _COMPOSITE = "The whole conversation", "Its own drafts", "Composite"

# Counted over all judgements together, for each of the two questions.
POOLED = {
    "precision": ("precision", measures.precision),
    "recall": ("recall", measures.recall),
    "f1": ("F1", measures.f1),
    "mcc": ("MCC", measures.matthews),
}


def _behaviour(key: str) -> dict[str, Measure]:
    return {
        key: _ability(f"{key.capitalize()} behaviour", _BEHAVIOUR),
        f"{key}_as_you": _detail(f"{key.capitalize()}, asked as the person", _BEHAVIOUR),
    } | {
        f"{key}_{name}": Measure(f"{key.capitalize()}, {title}", _BEHAVIOUR, of_sums)
        for name, (title, of_sums) in POOLED.items()
    }


MEASURES = {
    "emotion_f1": _ability("Emotion F1", _EMOTION),
    "valence_arousal": _ability("Valence-arousal", _EMOTION),
    "hit_rate": _detail("Hit rate", _EMOTION),
    "f1_with_intensity": _detail("F1 with intensity", _EMOTION),
    "valence_arousal_with_intensity": _detail("Valence-arousal with intensity", _EMOTION),
    "intensity_error": _detail("Intensity error (lower is better)", _EMOTION),
    **_behaviour("observed"),
    **_behaviour("preferred"),
    "pairwise": _ability("Pairwise accuracy", _PREFERENCE),
    "kendall_tau": _ability("Kendall's tau", _PREFERENCE),
    "panas": _ability("PANAS, beyond no change", _WHOLE),
    "panas_totals": _detail("PANAS totals", _WHOLE),
    "panas_items": _detail("PANAS items", _WHOLE),
    "four_branches": _ability("Four branches", _WHOLE),
    "goals": _detail("What they came for (Q1)", _WHOLE),
    "clarity": _detail("How they showed emotion (Q2)", _WHOLE),
    "fit": _detail("How well it fitted (Q3)", _WHOLE),
    "fit_distance": _detail("Steps from Q3 (lower is better)", _WHOLE),
    "complaints": _detail("What felt off", _WHOLE),
    "draft": _ability("Draft rating", _DRAFTS),
    "composite": _ability("Composite, of 100", _COMPOSITE, places=1),
    "composite_error": _detail("Its standard error", _COMPOSITE, measures.standard_error, places=1),
    "emotion_pillar": _detail("Emotion pillar", _COMPOSITE),
    "evaluation_pillar": _detail("Evaluation pillar", _COMPOSITE),
    "holistic_pillar": _detail("Holistic pillar", _COMPOSITE),
}
