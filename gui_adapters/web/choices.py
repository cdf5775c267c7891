"""What the page offers for a new game, and each variant's rules. The page knows none of it."""

from crownhead.engine import VARIANTS, DrawRules, Variant

from ..saving.saved_format import Json
from ..session import LEVEL_NAMES, EngineProfile, SideChoice
from ..words import rulebook, wording


def choices(engine: EngineProfile) -> Json:
    """Each choice has its value, in the form that `new_game` takes, and its label."""
    return {
        "variants": [
            {
                "value": variant.name,
                "label": variant.title,
                "note": f"{rulebook.summary(variant)}. {variant.first_to_move.title()} moves first.",
                "computer": variant in engine.variants,
            }
            for variant in VARIANTS
        ],
        "computer": "The computer" if engine.command is None else engine.name,
        "levels": [{"value": name, "label": name.title()} for name in LEVEL_NAMES],
        "sides": [{"value": side, "label": side.title()} for side in SideChoice],
        "draw_rules": [{"value": rules, "label": rules.title()} for rules in DrawRules],
        "no_scores": wording.NO_SCORES,
    }


def rules_of(variant: Variant) -> Json:
    return {"rules": rulebook.rules(variant), "tips": rulebook.tips(variant)}
