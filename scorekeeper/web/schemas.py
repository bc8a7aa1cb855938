"""The bodies of the API's requests. Its answers are defined in ``views.json_output``."""

from pydantic import BaseModel, ConfigDict, Field, StrictBool, StrictInt


class NewRound(BaseModel):
    model_config = ConfigDict(extra="forbid")

    entries: list[str] = Field(examples=[["Maria: 28 cards, 13 points, 1 xeri"]])
    number: StrictInt | None = Field(None, description="Refuse unless this is that round.")
    dealer: str | None = None
    unchecked: StrictBool = Field(False, description="Take the totals as they stand, and mark it.")
