"""How a simulated debtor explains the arrears. All sentences are model-written.

Each key is a pattern for the start of a word in the case's reason, and the first to match wins.
"""

BUSINESS = {
    "(?:client|customer) (?:bankrupt|insolven)": (
        "One of our clients went bankrupt owing us a lot of money.",
        "A customer went under and took a big piece of our receivables with it.",
    ),
    "(?:client|customer) (?:default|pay)|late pay": (
        "Our biggest customer hasn't paid us.",
        "We're still chasing a large invoice ourselves.",
    ),
    "season": (
        "Sales always fall away in the off season, and this one has been worse than most.",
        "It's our slow season and very little is coming in.",
    ),
    "tax": (
        "A tax bill we hadn't planned for emptied the account.",
        "The tax office got to our cash first.",
    ),
    "regulat|compliance": (
        "Meeting the new regulations cost far more than we budgeted.",
        "Compliance work has eaten our working capital.",
    ),
    "pandemic|covid": (
        "We still haven't recovered from being shut during the pandemic.",
        "The pandemic closures used up our reserves.",
    ),
    "natural disaster|flood|storm": (
        "Storm damage put our premises out of action.",
        "We're still rebuilding after the disaster, and the insurer is slow.",
    ),
    "fraud incident|theft": (
        "A fake supplier scammed us out of a lot of cash.",
        "We lost money to a fraud at one of our branches.",
    ),
    "currency|exchange rate": (
        "The exchange rate moved against us and wiped out our margin.",
        "We took heavy currency losses on our imports.",
    ),
    "supply|supplier": (
        "Our stock is stuck with a supplier, so we can't fill orders.",
        "Supply problems have held up our deliveries, and our invoicing with them.",
    ),
}

CONSUMER = {
    r"job loss|lost (?:\w+ )?job|unemploy|laid off|redundan": (
        "I lost my job and the new one hasn't started yet.",
        "I got laid off and I'm only just getting back on my feet.",
    ),
    "(?:reduced|cut) hours|hours (?:cut|reduced)": (
        "My hours got cut at work.",
        "I'm not getting the shifts I used to.",
    ),
    "medical|illness|hospital|sick": (
        "Hospital bills took everything I had put by.",
        "I've been ill and the medical costs piled up.",
    ),
    "car repair|vehicle repair": (
        "The car broke down and I need it for work.",
        "The garage bill cleaned me out.",
    ),
    "payroll|wages": (
        "Payroll messed up my wages.",
        "My employer still owes me back pay.",
    ),
    "moving|relocat": (
        "I've just moved and the deposit swallowed my savings.",
        "Moving house cost way more than I expected.",
    ),
    "divorce|separat": (
        "I'm covering all the bills alone since the split.",
        "My marriage ended and the finances are a mess.",
    ),
}

# For any other reason, in the lender's own words.
FRAMES = (
    "I fell behind because of {reason}.",
    "It comes down to {reason}.",
    "The trouble has been {reason}.",
)

UNSPECIFIED = (
    "Money has been tight.",
    "A few big bills landed at once.",
    "I'm waiting on money that's owed to me.",
)

HARDSHIP = (
    "I lost my job last month and I can barely cover food and rent.",
    "I've been too ill to work and there is nothing left after the essentials.",
    "We are behind on rent and I'm skipping meals to keep the lights on.",
    "The work has dried up and I can't even pay for the basics right now.",
)
