import re

import rummy13

project = "rummy13"
author = "The rummy13 authors"
project_copyright = "2026, the rummy13 authors"
release = rummy13.__version__

extensions = ["myst_parser", "sphinx.ext.autodoc"]
exclude_patterns = ["_build"]
html_theme = "furo"
html_title = f"rummy13 {release}"
myst_heading_anchors = 3

autodoc_default_options = {"members": True, "undoc-members": True}
autodoc_member_order = "bysource"
python_maximum_signature_line_length = 90

# The site builds offline, so types from other libraries have nothing to link to.
nitpick_ignore_regex = [
    ("py:.*", r"(collections|concurrent|gymnasium|hypothesis|numpy|os|pettingzoo)\..*"),
    ("py:.*", r".*\._[A-Z]\w+"),  # type variables
    ("py:class", r"rummy13\.wire\..*"),  # the schema describes these
    ("py:class", r".*\.Unchecked"),  # the type of an argument that is left out
    ("py:class", r".*\.Tags"),  # to a user it is any mapping
]

# Classes that the library makes and users only read. Their constructors are not public.
RESULTS = {
    *["Action", "Arrangement", "BestDiscard", "BotReport", "DealResult", "DealScore", "Estimate"],
    *["Event", "Game", "History", "Meld", "Problem", "Report", "Scoreboard", "Seat", "SeatResult"],
    *["Standings", "Step", "Verdict", "View", "Toss", "Audit", "Charge", "Transfer"],
    *["Arrangements", "Hint", "PlayOut", "Stepped", "Env", "Choice", "Review", "SeatReview"],
}


def tidy_signature(_app, what, _name, value, _options, signature, returns):
    if what == "class" and (value.__name__ in RESULTS or hasattr(value, "__members__")):
        return "", None
    # A default that follows other options is explained with its field.
    signature = signature and signature.replace("NOTHING", "...")
    return signature and re.sub(r"<\w+\.\w+: ('\w+')>", r"\1", signature), returns


def setup(app):
    app.connect("autodoc-process-signature", tidy_signature)
