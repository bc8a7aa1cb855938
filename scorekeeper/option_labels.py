"""What a page calls each option that a command takes as a flag."""

from scorekeeper.i18n import N_

LABELS = {
    "absent": N_("Absent"),
    "all": N_("All"),
    "attend": N_("Points for coming"),
    "best": N_("Nights that count"),
    "change": N_("Change"),
    "date": N_("Date"),
    "dealer": N_("Dealer"),
    "extends": N_("Based on"),
    "force": N_("Go ahead"),
    "format": N_("Format"),
    "lang": N_("Language"),
    "match": N_("Match"),
    "max_rounds": N_("Round limit"),
    "name": N_("Name"),
    "new": N_("New match"),
    "remove": N_("Remove"),
    "rules": N_("Rules"),
    "season": N_("Season"),
    "series": N_("The whole series"),
    "stopped": N_("Time is up"),
    "table": N_("Table"),
    "target": N_("Target"),
    "unchecked": N_("Unchecked"),
    "winner": N_("Winner"),
}
