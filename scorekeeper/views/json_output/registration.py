"""A tournament's sign-ups and check-ins as JSON."""

from scorekeeper.club.records.tokens import Registration
from scorekeeper.views.json_output.base import Json


class SignUpJson(Json):
    entrant: str


class WaitingSignUpJson(SignUpJson):
    id: int


class RegistrationJson(Json):
    open: bool
    """Whether a sign-up link is in force."""
    sign_ups: list[WaitingSignUpJson]
    present: list[str]


def sign_up_json(entrant: str) -> SignUpJson:
    return {"entrant": entrant}


def registration_json(registration: Registration) -> RegistrationJson:
    return {
        "open": registration.is_open,
        "sign_ups": [{"id": key, "entrant": name} for key, name in registration.waiting.items()],
        "present": sorted(registration.present),
    }
