"""Things that go wrong, or interrupt a round. They wrap the engine, which never sees them."""

from .bets import Capped, LateBet, OverInsurance, OverMaximum, Pinched, UnderMinimum
from .incident import Incident
from .table import BuyIn, ColourUp, FaceUpCard, ForbiddenRequest, SpokenHit

__all__ = ["INCIDENTS", "Incident"]

INCIDENTS: dict[str, Incident] = {
    incident.name: incident
    for incident in (
        UnderMinimum(),
        OverMaximum(),
        LateBet(),
        Capped(),
        Pinched(),
        OverInsurance(),
        SpokenHit(),
        ForbiddenRequest(),
        BuyIn(),
        ColourUp(),
        FaceUpCard(),
    )
}
